"""What a user does in the page, by role and name."""

import re

from .browser import wait_for_lab


def press(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).last.click()


def field(page, name="Ball 1, mass"):
    return page.get_by_role("textbox", name=name)


def enter(page, text, name="Ball 1, mass"):
    field(page, name).fill(text)
    field(page, name).press("Enter")


def expect(locator):
    from playwright.sync_api import expect  # Without Playwright, these tests are skipped.

    return expect(locator)


def expect_mass(page, text):
    expect(field(page)).to_have_value(text)


def expect_words(page, words):
    """Among what is on the screen now, and not among what was announced earlier."""
    expect(page.locator(".outline")).to_contain_text(words)


def open_file(page, name, content):
    press(page, "File")
    with page.expect_file_chooser() as chooser:
        press(page, "Open…")
    content = content.encode() if isinstance(content, str) else content
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def downloaded(page, button, frame=None):
    with page.expect_download() as download:
        press(frame or page, button)
    return download.value.suggested_filename, download.value.path().read_bytes()


def reloaded(page):
    page.reload()
    return wait_for_lab(page)


def listed(page, words):
    """The File page's rows of saved or unsaved work that have these words."""
    return page.get_by_role("button", name=re.compile(f"^(?!Discard).*{re.escape(words)}"))


def clipboard(page):
    """By pasting it in another tab, which needs no permission."""
    tab = page.context.new_page()
    tab.set_content("<textarea></textarea>")
    tab.locator("textarea").press("ControlOrMeta+v")
    text = tab.locator("textarea").input_value()
    tab.close()
    return text
