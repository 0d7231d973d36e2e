import pygame
import pytest

from collision_lab.game.files.document import built_in, document_from_text
from collision_lab.game.files.link import document_from_link
from collision_lab.game.files.settings_file import THEMES
from support.links import LESSON, SETUP, SITE, link_to, scanned, scattered_by_hand
from support.look import faults

ADDRESS = "The lab’s address on the web"


def showing(ui, text):
    ui.session.documents.show(document_from_text(text))
    ui.prefer(site=SITE)
    return ui


def shared(ui):
    pygame.scrap.put_text("before")
    ui.keys("u")
    return pygame.scrap.get_text()


def paste(ui, text):
    pygame.scrap.put_text(text)
    ui.keys("ctrl+v")


def test_the_desktop_asks_for_the_site_once_and_checks_it(windows):
    ui = windows.open()
    assert shared(ui) == "before"
    assert (ui.focused, ui.has("QR code of the link")) == (("field", ADDRESS), False)
    ui.fill(ADDRESS, "our school")
    assert ui.message.startswith("“our school” is not a web address.")
    assert (ui.value(ADDRESS, "field"), pygame.scrap.get_text()) == ("our school", "before")
    ui.keys("ctrl+a")
    ui.type("physics.example.org/lab/")
    ui.click("Make the link")
    assert (ui.message, ui.has("QR code of the link")) == ("Copied the link.", True)
    assert pygame.scrap.get_text() == shared(windows.open()) == f"{SITE}#equal-masses"
    ui = windows.drivers[-1]
    ui.fill(ADDRESS, "")
    assert shared(windows.open()) == "before"


def test_a_changed_set_up_arrives_whole_with_its_view_and_no_stale_title(open_lab):
    ui = open_lab("glancing")
    ui.prefer(site=SITE)
    ui.enter("mass", 1, "4/3")
    ui.set_view(trails=True)
    link, balls = shared(ui), ui.scenario.balls
    paste(ui := open_lab(), link)
    assert (ui.scenario.balls, ui.scenario.title) == (balls, "")
    assert (ui.session.view.trails, ui.session.settings.view.trails) == (True, False)


def test_a_lesson_is_shared_from_its_start_or_one_set_up_alone(ui):
    showing(ui, LESSON).keys("pagedown")
    assert document_from_link(shared(ui)) == document_from_text(LESSON)
    ui.click("This set-up")
    alone = document_from_link(pygame.scrap.get_text())
    assert (alone.lesson, alone.scenario) == (None, ui.scenario)
    ui.keys("esc esc pagedown")
    ui.enter("mass", 1, "2")
    assert document_from_link(shared(ui)).lesson.steps[2].setup.balls[0].mass == 2
    assert ui.has("Step 3 now has the set-up as you changed it.")


def test_the_editor_shares_the_lesson_that_is_being_written_and_comes_back(open_lab):
    ui = open_lab()
    ui.prefer(site=SITE)
    ui.keys("ctrl+l")
    assert not ui.find_all("Share", "button")[-1].node.enabled
    ui.click("+ Add the present set-up as a step")
    ui.fill("The lesson’s title", "Mine")
    ui.click(ui.find_all("Share", "button")[-1])
    link = pygame.scrap.get_text()
    ui.click("Close")
    assert ui.value("The lesson’s title", "field") == "Mine"
    paste(ui := open_lab(), link)
    lessons = ui.session.lessons
    assert (lessons.lesson.title, lessons.index, lessons.is_being_written) == ("Mine", 0, False)


def test_a_built_in_lesson_goes_by_its_name_from_any_step(ui):
    ui.session.documents.show(built_in("lesson-elastic"))
    ui.prefer(site=SITE)
    ui.keys("pagedown ctrl+e")
    ui.click(ui.find_all("Share", "button")[-1])
    assert pygame.scrap.get_text() == f"{SITE}#lesson-elastic"


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("text", [SETUP, LESSON], ids=["set-up", "lesson"])
@pytest.mark.parametrize("size", [(1280, 720), (1024, 768), (450, 800)])
def test_the_code_fills_the_window_and_scans(open_lab, tmp_path, size, text, theme):
    ui = showing(open_lab(size=size), text)
    ui.prefer(theme=theme)
    link = shared(ui)
    rect = ui.scene.canvas.pixels(ui.find("QR code of the link").box)
    code = ui.window.get_surface().subsurface(rect)
    assert rect.width > 0.88 * min(size)
    assert set(pygame.image.tobytes(code, "RGB")) == {0, 255}
    (dark,) = pygame.mask.from_threshold(code, "black", (9, 9, 9)).get_bounding_rects()[:1]
    assert min(dark.topleft) >= dark.width * 4 / 7 - 1  # The mark in the corner is 7 modules wide.
    ui.save_picture(tmp_path / "window.png")
    assert scanned(tmp_path / "window.png") == link == link_to(text)


def test_the_densest_code_scans_too(ui, tmp_path):
    link = shared(showing(ui, scattered_by_hand(80)))
    ui.save_picture(tmp_path / "window.png")
    assert len(link) > 3800
    assert scanned(tmp_path / "window.png") == link


def test_a_link_too_long_for_a_code_is_still_copied(ui):
    link = shared(showing(ui, scattered_by_hand(120)))
    assert document_from_link(link).scenario == ui.scenario
    assert ui.has("This link is too long for a QR code.")
    assert (ui.message, ui.has("QR code of the link")) == ("Copied the link.", False)


def test_past_the_limit_it_says_to_send_the_file(ui):
    assert shared(showing(ui, scattered_by_hand(900))) == "before"
    assert ui.has("This is too large for a link. Save it, and send the file.")
    assert ui.has("Save as…", "button")


def test_with_no_clipboard_the_link_can_be_saved_and_its_file_opens(windows):
    ui = showing(windows.open(), SETUP)
    ui.host.copy = lambda text: False
    ui.keys("u")
    assert ui.message == "The clipboard cannot be reached. Save the link as a file instead."
    ui.click("Save the link…")
    ui.name_file("carts")
    assert windows.read("carts.txt") == f"{link_to(SETUP)}\n"
    assert windows.open("carts.txt").ball(1).mass == 7


@pytest.mark.parametrize(
    ("address", "told", "site", "asks", "has_code"),
    [
        (SITE, "https://other.example/", SITE, False, True),
        (f"{SITE}?token=mine", "", SITE, True, True),
        ("file:///media/stick/lab.html", "", "file:///media/stick/lab.html", True, False),
        ("file:///media/stick/lab.html", SITE, SITE, True, True),
        ("http://localhost:8000/", "", "http://localhost:8000/", True, False),
        ("about:srcdoc", "", None, True, False),
    ],
)
def test_a_page_uses_its_own_address_if_a_class_can(open_lab, address, told, site, asks, has_code):
    ui = open_lab(address=address)
    ui.prefer(site=told)
    assert shared(ui) == (f"{site}#equal-masses" if site else "before")
    assert (ui.has(ADDRESS), ui.has("QR code of the link")) == (asks, has_code)
    assert ("only on this computer" in ui.screen_text()) == bool(site and not has_code)


@pytest.mark.parametrize("language", ["en", "de", "fr"])
@pytest.mark.parametrize("size", [(1280, 720), (390, 844), (844, 390), (600, 600), (320, 480)])
def test_nothing_on_the_page_is_clipped(open_lab, size, language):
    ui = open_lab(size=size, language=language)
    ui.size_as_a_page()
    ui.session.documents.show(document_from_text(LESSON.replace("Chariots", "W" * 300)))
    ui.keys("u")
    for site in ("", "http://localhost/", SITE):
        for text_size in ("normal", "largest"):
            ui.prefer(site=site, text_size=text_size)
            assert faults(ui) == []


def test_a_good_link_puts_work_aside_and_a_bad_one_replaces_nothing(windows):
    ui = windows.open()
    ui.enter("mass", 1, "5")
    ui.keys("esc")
    for text, cause in (
        (link_to(LESSON)[:-9], "This link is cut off."),
        (f"{SITE}#glansing", "Did you mean “glancing”?"),
        ("https://example.org/news", "holds no set-up"),
        ("2 kg", "is not a link"),
    ):
        paste(ui, text)
        assert (cause in ui.message, ui.ball(1).mass) == (True, 5)
    paste(ui, link_to(LESSON))
    assert (ui.message, ui.session.lessons.index) == ("Your unsaved work was put aside.", 0)
    ui.click("Restore it")
    ui.finish_work()
    assert ui.ball(1).mass == 5


@pytest.mark.parametrize(
    "link", ["#glancing", link_to(LESSON), "#1AB"], ids=["name", "lesson", "bad"]
)
def test_a_link_at_the_start_leaves_last_times_work_on_offer(windows, link):
    ui = windows.open()
    ui.enter("mass", 1, "5")
    ui.wait(1.2, rate=10)
    ui = windows.open()
    ui.session.documents.open_link(link)
    ui.click("Restore it")
    ui.finish_work()
    assert ui.ball(1).mass == 5


def test_a_links_own_title_outlasts_a_change_and_save_asks_for_a_file(windows):
    windows.write("old.toml", SETUP.replace("7", "2"))
    paste(ui := windows.open("old.toml"), link_to(SETUP))
    ui.enter("mass", 2, "3")
    ui.keys("ctrl+s")
    ui.name_file("new")
    assert 'title = "Two carts"' in windows.read("new.toml")
    assert windows.read("old.toml") == SETUP.replace("7", "2")


def test_an_unchanged_link_can_be_saved(windows):
    text = f"{SETUP}[view]\ntrails = true"
    paste(ui := windows.open(), link_to(text))
    ui.keys("ctrl+s")
    ui.name_file("new")
    assert document_from_text(windows.read("new.toml")) == document_from_text(text)


def test_a_link_pasted_in_a_field_stays_in_the_field(ui):
    ui.click(ui.field("mass"))
    paste(ui, link_to(SETUP))
    assert ui.ball(1).mass == 1


def test_dropped_text_opens(ui):
    ui.post(pygame.DROPTEXT, text=link_to(SETUP))
    ui.frame()
    assert ui.ball(1).mass == 7


@pytest.mark.parametrize(
    "form",
    [
        "[InternetShortcut]\r\nURL={}\r\nIconIndex=0\r\n",
        "[Desktop Entry]\nName=Lab #2\nType=Link\nURL={}\nIcon=text-html\n",
        '<?xml version="1.0"?>\n<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" '
        '"http://www.apple.com/DTDs/PropertyList-1.0.dtd">\n'
        "<plist><dict><key>URL</key><string>{}</string></dict></plist>",
    ],
    ids=["Windows", "Linux", "macOS"],
)
def test_a_dropped_shortcut_opens(windows, form):
    windows.write("shortcut", form.format(link_to(SETUP)))
    ui = windows.open("shortcut")
    assert (ui.ball(1).mass, ui.session.documents.path) == (7, None)
