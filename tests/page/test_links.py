import pytest

from collision_lab.game.files.document import document_from_text
from collision_lab.game.files.link import document_from_link
from support.browser import FILE, axe_faults, wait_for_lab
from support.in_page import (
    clipboard,
    downloaded,
    enter,
    expect,
    expect_mass,
    expect_words,
    field,
    listed,
    press,
)
from support.links import LESSON, SETUP, SITE, link_to, scanned

ADDRESS = "The lab’s address on the web"
REFUSES_STORAGE = "This browser allows no storage here"
NO_OLDER_COPY = "document.execCommand = () => false"


def fragment(text):
    return link_to(text).partition("#")[2]


def follow(page, text):
    page.evaluate("text => { location.hash = text }", text)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (SETUP, {}),
        (LESSON, {"device_scale_factor": 1.25}),
        (LESSON, {"size": (390, 844), "touch": True, "device_scale_factor": 3}),
    ],
    ids=["set-up", "lesson", "phone"],
)
def test_the_file_asks_for_the_site_and_then_shows_a_code_that_scans(
    open_page, tmp_path, text, options
):
    page = open_page(fragment(text), **options)
    page.keyboard.press("u")
    expect_words(page, "This link opens only on this computer.")
    assert clipboard(page) == link_to(text, FILE.as_uri())
    enter(page, "physics.example.org/lab/", ADDRESS)
    expect(page.get_by_role("img", name="QR code of the link")).to_be_visible()
    page.screenshot(path=tmp_path / "page.png")
    assert scanned(tmp_path / "page.png") == clipboard(page) == link_to(text)
    assert axe_faults(page) == []
    assert [address for address in page.addresses if not address.startswith("file:")] == []


def test_the_sites_own_link_opens_in_another_browser_and_on_the_desktop(open_page, open_tab, site):
    page = open_page("glancing", served=True)
    page.keyboard.press("u")
    assert clipboard(page) == f"{site.address}#glancing"
    press(page, "Close")
    enter(page, "2.5")
    page.keyboard.press("Escape")
    page.keyboard.press("u")
    link, other = clipboard(page), open_tab()
    other.goto(link)
    expect_mass(wait_for_lab(other), "2.5")
    expect(other.get_by_role("button", name="Undo")).to_be_disabled()
    assert document_from_link(link).scenario.balls[0].mass == 2.5


def test_a_new_address_never_loses_work(open_page):
    enter(page := open_page(), "5")
    for text, cause in ((fragment(LESSON)[:-30], "cut off"), ("glansing", "mean “glancing”?")):
        follow(page, text)
        expect_words(page, cause)
        expect_mass(page, "5")
    follow(page, fragment(SETUP) + ".")
    expect_mass(page, "7")
    press(page, "Restore it")
    expect_mass(page, "5")


def test_a_bad_link_at_the_start_still_gives_a_lab(open_page):
    page = open_page(fragment(LESSON)[:200])
    expect_words(page, "This link is cut off.")
    expect_mass(page, "1")


def test_a_pasted_link_opens_unless_a_field_has_the_focus(open_page):
    page = open_page(fragment(SETUP))
    page.keyboard.press("u")
    press(page, "Close")
    page.keyboard.press("1")
    field(page).click()
    page.keyboard.press("ControlOrMeta+v")
    expect_mass(page, link_to(SETUP, FILE.as_uri()))
    page.keyboard.press("Escape")
    expect_mass(page, "1")
    page.keyboard.press("ControlOrMeta+v")
    expect_mass(page, "7")


def test_text_from_a_link_stays_text(open_page):
    markup = "<img src=x onerror=console.error(1)><b>&amp;</b>"
    page = open_page(fragment(LESSON.replace("Press Play", markup).replace("Watch", markup)))
    expect_words(page, f"{markup}, and watch")
    page.keyboard.press("u")
    expect_words(page, "Chariots & <b>carts</b>")
    follow(page, "<b>x</b>")
    expect_words(page, "which is not built in")
    assert page.locator("#lab :is(img, b)").count() == 0


def in_a_course_page(open_tab, serve, link, sandbox="", script=""):
    frame = f'<iframe title="Lab" src="{link}" width="1200" height="700" {sandbox}></iframe>'
    head = '<!doctype html><link rel="icon" href="data:,">'
    course, page = serve({"/index.html": (head + frame).encode()}), open_tab()
    page.add_init_script(script)
    page.goto(course.origin.replace("127.0.0.1", "localhost"))
    return page, wait_for_lab(page.frames[1])


def test_a_sandboxed_frame_says_once_that_nothing_is_kept_and_goes_on(open_tab, serve):
    link = link_to(SETUP, serve({"/lab.html": FILE.read_bytes()}).origin + "/lab.html")
    page, lab = in_a_course_page(open_tab, serve, link, 'sandbox="allow-scripts allow-downloads"')
    expect_words(lab, REFUSES_STORAGE)
    expect_mass(lab, "7")
    enter(lab, "5")
    follow(lab, "glancing")
    expect_words(lab, "Your unsaved work was put aside.")
    expect(lab.locator(".outline")).not_to_contain_text(REFUSES_STORAGE)
    press(lab, "Restore it")
    expect_mass(lab, "5")
    press(lab, "File")
    _, content = downloaded(page, "Save", lab)
    expect(listed(lab, ".toml")).to_have_count(1)
    press(lab, "Share")
    expect_words(lab, "Copied the link.")
    balls = document_from_text(content.decode()).scenario.balls
    assert (balls[0].mass, document_from_link(clipboard(page)).scenario.balls) == (5, balls)


@pytest.mark.usefixtures("whole_browser")
def test_a_frame_that_is_refused_the_clipboard_late_says_so(open_tab, serve, site):
    page, lab = in_a_course_page(open_tab, serve, f"{site.address}#glancing", script=NO_OLDER_COPY)
    press(lab, "File")
    press(lab, "Right now")
    expect_words(lab, "The clipboard cannot be reached. Export a file instead.")
    press(lab, "Share")
    expect_words(lab, "The clipboard cannot be reached. Save the link as a file instead.")
    assert downloaded(page, "Save the link…", lab)[1].decode() == f"{site.address}#glancing\n"
    page.errors[:] = [error for error in page.errors if "Clipboard API" not in error]


@pytest.mark.usefixtures("whole_browser")
def test_the_newer_clipboard_serves_where_the_older_is_gone(open_page, site):
    page = open_page("glancing", served=True, script=NO_OLDER_COPY)
    page.keyboard.press("u")
    enter(page, SITE, ADDRESS)
    expect_words(page, "Copied the link.")
    assert clipboard(page) == f"{SITE}#glancing"
