import re

from support.in_page import downloaded, enter, expect_words, press


def test_a_teacher_downloads_worksheets_that_print_a_variant_to_a_page(open_page, tmp_path):
    page = open_page("lesson-momentum")
    press(page, "File")
    press(page, "Write a lesson…")
    expect_words(page, "The editor shows the answers.")
    press(page, "Write a lesson…")
    press(page, "Worksheets…")
    enter(page, "3", "Number of variants")
    paper = page.context.new_page()
    for button, pages in ("Save the worksheets…", 3), ("Save the key…", 4):
        page.bring_to_front()
        name, content = downloaded(page, button)
        expect_words(page, f"Sent {name}")
        (path := tmp_path / name).write_bytes(content)
        paper.goto(path.as_uri())
        for size in "A4", "Letter":
            assert len(re.findall(rb"/Type /Page\b", paper.pdf(format=size))) == pages
