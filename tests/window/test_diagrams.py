"""How the momenta, the graphs and the speeds are drawn, in any room."""

import pytest

from collision_lab.engine import Gas, Scenario, scatter
from collision_lab.game.files.settings_file import THEMES
from support.look import faults, lowest_contrast
from support.scenes import plane, track


def totals_in_their_panes(ui):
    """For each stage, where its total starts and ends, from its pane's corner."""
    item = ui.find("Momenta, tip to tail", "picture")
    return [
        [x - pane.left for x, _ in ends] + [y - pane.top for _, y in ends]
        for pane, (*_, total) in item.node.arrows_in(item.box)
        for ends in [(total.tail, total.tip)]
    ]


@pytest.mark.parametrize(
    "scenario",
    ["equal-masses", "rear-end", "glancing", "recoil", track(1, (1, -3, 3), (9, 0, 0))],
)
def test_equal_totals_line_up(open_lab, scenario):
    ui = open_lab(scenario)
    ui.keys("shift+right t t")
    before, after = totals_in_their_panes(ui)
    assert after == pytest.approx(before)


def test_before_any_collision_the_momenta_are_those_of_the_present(open_lab):
    ui = open_lab("rear-end")
    ui.click("Momenta")
    assert ui.has("No collision yet.")
    assert ui.table("Momenta, tip to tail") == (
        ("", "Now (kg·m/s)"),
        ("Ball 1", "+4.00"),
        ("Ball 2", "+0.50"),
        ("Total", "+4.50"),
    )


def test_a_graph_moves_on_between_events(open_lab):
    ui = open_lab("equal-masses")
    ui.keys("shift+t space")
    ui.wait(0.35)
    assert ui.find("Graphs", "graph").node.now == pytest.approx(0.35, abs=0.002)


def test_after_a_rewind_a_graph_still_spans_the_whole_run(open_lab):
    ui = open_lab("equal-masses")
    ui.go_to(9)
    ui.go_to(1)
    ui.click("Graphs")
    ui.wait(0.1)
    graph = ui.find("Graphs", "graph").node
    assert (graph.now, graph.curves[0][0].points[[0, -1], 0].tolist()) == (1, [0, 9])


def test_the_page_holds_still_under_a_drag_which_esc_takes_back(open_lab):
    ui = open_lab("equal-masses")
    ui.click("Graphs")
    ui.go_to(12)
    assert ui.value("Graphs", "graph") == (5, 15)
    ui.go_to(1)
    item = ui.find("Graphs", "graph")
    (axes,) = item.node.axes_in(item.box)
    ui.press(ui.pixel((axes.x_of(3), axes.box.center[1])))
    ui.move(ui.pixel((axes.x_of(7), axes.box.center[1])))
    assert (ui.time, ui.value("Graphs", "graph")) == (pytest.approx(7, abs=0.1), (0, 10))
    ui.keys("esc")
    assert ui.time == 1


def test_the_energy_figures_name_what_was_released_and_what_the_walls_took(open_lab):
    ui = open_lab("recoil")
    ui.keys("shift+t shift+right")
    assert "Where the energy is: 0.00 J at the start + " in ui.screen_text()
    assert " J released" in ui.screen_text()
    ui = open_lab(track(1, (1, 4, 2), (1, -4, -4)))
    ui.keys("shift+t c c")
    ui.go_to(0.2)  # Ball 2 has met the left wall, which moves away from it in this frame.
    assert "Ball 2 2.00 J Lost 0.00 J Walls 16.00 J" in ui.screen_text()


SCENARIOS = {
    "track": "rear-end",
    "plane": "glancing",
    "many": "pool-break",
    "extreme track": track(0.3, (1000, -3, 50), (1e-9, 3, -50)),
    "extreme plane": plane(0.7, (1000, (-3, 0), (50, -3)), (1e-6, (3, 0), (-50, 1e-7))),
    "gas": Scenario(scatter([Gas(20, 1e-9, 0.05, 50), Gas(20, 1000, 0.2, 50)])),
}


@pytest.mark.parametrize("size", [(1024, 600), (1280, 720), (1920, 1080), (720, 1280), (600, 1024)])
@pytest.mark.parametrize(("language", "text_size"), [("en", "normal"), ("de", "largest")])
def test_no_text_is_clipped_or_overlaps(open_lab, size, language, text_size):
    for name, scenario in SCENARIOS.items():
        ui = open_lab(scenario, size)
        ui.prefer(language=language, text_size=text_size)
        ui.set_view(digits=6 if "extreme" in name else 2)
        ui.keys("c c shift+right right")
        for tab in {"speeds", "momenta", "graphs"} & {*ui.session.tabs}:
            ui.session.ui.show_tab(ui.session.tab_setting, tab)
            ui.session.settle()
            for enlarged in (None, "card"):
                ui.session.ui.enlarged = enlarged
                ui.reveal(ui.scene.layout().find("card"))
                assert (name, tab, faults(ui)) == (name, tab, [])


@pytest.mark.parametrize("theme", THEMES)
def test_all_text_has_its_themes_contrast(open_lab, theme):
    for name in ("rear-end", "cradle", "gas-mixing"):
        ui = open_lab(name)
        ui.prefer(theme=theme)
        ui.keys("shift+right right")
        for _ in ui.session.tabs:
            ui.keys("t")
            lowest = lowest_contrast(ui)
            assert lowest[0] >= (7 if theme == "contrast" else 4.5), (name, lowest)
