import json

import pytest

from support.browser import wait_until
from support.in_page import (
    downloaded,
    enter,
    expect,
    expect_mass,
    expect_words,
    field,
    listed,
    press,
    reloaded,
)
from support.installed import PROJECT

BLOCKED = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError") } })"""
FILL = """() => {
    for (let size = 2 ** 22, count = 0; size >= 1; ) {
        try { localStorage.setItem(`other ${count++}`, "x".repeat(size)) } catch { size /= 2 }
    } }"""


def stored(page):
    return page.evaluate("({ ...localStorage })")


def record_a_trial(page, number):
    page.keyboard.press("Shift+ArrowRight")
    expect_words(page, "Collision 1")
    page.keyboard.press("l")
    expect_words(page, f"Recorded as trial {number}.")


def option(page, name):
    press(page, "View")
    return page.get_by_role("checkbox", name=name)


def trials_in(page):
    page.keyboard.press("Shift+L")
    return downloaded(page, "Export CSV…")[1].decode().splitlines()[1:]


@pytest.mark.parametrize("served", [False, True], ids=["file", "site"])
def test_settings_trials_and_the_last_seconds_work_survive_a_reload(open_page, served):
    page = open_page("glancing", served=served)
    record_a_trial(page, 1)
    option(page, "Trails").click()
    press(page, "View")
    field(page).fill("5")  # with no Enter, and no pause
    expect_words(reloaded(page), "You have unsaved work from last time.")
    press(page, "Restore it")
    expect_mass(page, "5")
    expect(option(page, "Trails")).to_be_checked()
    assert len(trials_in(page)) == 1


def test_work_survives_a_closed_tab(open_page):
    enter(first := open_page(served=True), "5")
    first.close(run_before_unload=True)
    press(second := open_page(served=True, context=first.context), "Restore it")
    expect_mass(second, "5")


def test_a_change_is_stored_even_if_the_page_gets_no_last_word(open_page):
    page = open_page()
    as_enter_ends = "window.kept = Object.values(localStorage).join()"
    page.evaluate(f"addEventListener('keydown', () => {{ {as_enter_ends} }})")
    enter(page, "5")
    assert "mass = 5" in page.evaluate("window.kept")


def test_two_tabs_keep_each_others_trials_settings_and_work(open_page):
    first = open_page("glancing", served=True)
    second = open_page("rear-end", served=True, context=first.context)
    for number, (page, name) in enumerate(((first, "Trails"), (second, "Momentum arrows")), 1):
        record_a_trial(page, number)
        option(page, name).click()
        press(page, "View")
        enter(page, f"{number}.25")
    second.close(run_before_unload=True)
    settings = stored(reloaded(first))["collision-lab:settings.toml"]
    assert ("momentum_arrows = true" in settings, "trails = true" in settings) == (True, True)
    press(first, "File")
    for mass in ("1.25", "2.25"):
        expect(listed(first, mass)).to_have_count(1)
    assert len(trials_in(first)) == 2


def test_work_that_another_tab_discards_is_kept_again_while_it_is_open(open_page):
    enter(first := open_page(served=True), "5")
    has_work = "Object.keys(localStorage).some((key) => key.includes('unsaved-'))"
    wait_until(first, has_work)
    first.evaluate("addEventListener('storage', (e) => { window.wasGone ||= !e.newValue })")
    second = open_page(served=True, context=first.context)
    for name in ("File", "Discard all", "Yes, discard"):
        press(second, name)
    wait_until(first, f"window.wasGone && {has_work}")


def test_restored_work_still_belongs_to_its_saved_file(open_page):
    page = open_page("glancing")
    press(page, "File")
    downloaded(page, "Save")
    press(page, "Close")
    enter(page, "5")
    press(reloaded(page), "Restore it")
    expect(page).to_have_title("Glancing 2D hit.toml* - Collision Lab")
    press(page, "File")
    downloaded(page, "Save")
    expect_words(page, "Sent Glancing 2D hit.toml")
    assert [key.split("/")[0] for key in stored(page) if ".toml" in key] == ["collision-lab:saved"]


def test_a_full_store_is_named_and_loses_nothing(open_page):
    page = open_page(served=True)
    page.evaluate(FILL)
    enter(page, "5")
    expect_words(page, "cannot be kept for next time. This browser’s storage is full.")
    press(page, "File")
    assert b"mass = 5" in downloaded(page, "Save")[1]
    expect_words(page, "Check that it arrived, since no copy could be kept here.")
    page.evaluate("localStorage.clear()")
    press(reloaded(page), "Restore it")
    expect_mass(page, "5")


def test_blocked_storage_is_said_beside_a_bad_link_and_trials_last_meanwhile(open_page):
    page = open_page("1AB", script=BLOCKED)
    expect_words(page, "or ask for it again. This browser allows no storage here")
    record_a_trial(page, 1)
    assert len(trials_in(page)) == 1


def test_what_the_first_release_stored_opens_whole(open_page):
    sample = (PROJECT / "tests/samples/storage-format-1.json").read_text("utf-8")
    page = open_page(script=f"Object.assign(localStorage, {sample})")
    press(page, "Restore it")
    expect_mass(page, "6")
    expect(page).to_have_title("Carts.toml* - Collision Lab")
    press(page, "File")
    listed(page, "Carts.toml").click()
    expect_mass(page, "5")
    assert len(trials_in(page)) == 1
    press(page, "File")
    press(page, "Share")
    expect_words(page, "https://physics.example.org/lab/#1")


def test_damage_is_set_aside_and_other_pages_keys_are_left_alone(open_page):
    others = {"theirs": "1", "collision-lab:../x": "1", "collision-lab:": "1"}
    damaged = {"collision-lab:trials.json": "1\n{", "collision-lab:settings.toml": "[["}
    page = open_page(script=f"Object.assign(localStorage, {json.dumps(others | damaged)})")
    expect_words(page, "The trial log in localStorage could not be read.")
    kept = stored(page)
    assert others.items() <= kept.items()
    assert kept["collision-lab:trials-damaged-1.json"].endswith("\n{")
    assert "collision-lab:trials.json" not in kept
