from collision_lab.game.files.document import built_in
from support.look import faults


def open_worksheets(open_lab, size=(800, 600)):
    ui = open_lab(size=size)
    ui.session.documents.show(built_in("lesson-momentum"))
    ui.keys("ctrl+l")
    ui.click("Worksheets…")
    return ui


def test_the_window_saves_the_files_that_the_command_writes(open_lab, command, tmp_path):
    command("worksheet lesson-momentum --variants 3 --language fr -o sheets")
    ui = open_worksheets(open_lab)
    ui.fill("Number of variants", "3")
    ui.click("Français")
    for button, name in ("Save the worksheets…", "worksheets.html"), ("Save the key…", "key.html"):
        ui.click(button)
        ui.finish_work()
        ui.name_file(tmp_path / name)
        assert (tmp_path / name).read_bytes() == (tmp_path / "sheets" / name).read_bytes()
    assert ui.message.endswith("Open it in a browser, and print.")
    ui.fill("Number of variants", "-1")
    ui.click("Save the key…")
    assert ui.message == "Number of variants: give a whole number from 0 to 999."
    ui.click("Close")
    assert ui.session.ui.page == "lesson editor"


def test_someone_who_is_taking_the_lesson_gets_no_key(open_lab):
    ui = open_lab(size=(400, 700))
    ui.session.documents.show(built_in("lesson-momentum"))
    ui.keys("u")
    ui.click("Worksheets…")
    assert (ui.is_enabled("Save the worksheets…"), ui.is_enabled("Save the key…")) == (True, False)
    ui.prefer(language="de")
    assert faults(ui) == []
