"""No work is lost in a day of random edits, saves, crashes and full disks."""

import re
from random import Random

import pytest

from support.computer import LESSON, PLAIN, save

ACTIONS = "edit edit edit edit wait wait key key open save undo undo redo disk quit kill restore"


def marks_in(texts):
    return {*map(float, re.findall(r"mass = (4\.\d+)", "".join(texts)))}


class Day:
    """Random use of two windows. Each edit gives ball 1 a mass that marks that piece of work."""

    def __init__(self, computer, seed):
        self.computer, self.rng = computer, Random(seed)
        for name, text in (("a.toml", PLAIN), ("b.toml", PLAIN), ("l.toml", LESSON)):
            computer.write(name, text.format(name=name))
        self.windows = [self.open(), self.open()]
        self.marks = iter(range(101, 999))
        self.owed = []  # for each piece that reached the disk, its mark and its later versions'
        self.replaced_by_edit = {}  # for each window's own edits

    def open(self):
        ui = self.computer.open(size=(800, 450))
        ui.scene.draw = ui.scene.settle  # the test reads files, not pictures
        return ui

    def files(self):
        return {path.name: path.read_text() for path in self.computer.folder.iterdir()}

    def on_disk(self):
        kept = (path.read_text() for path in self.computer.data.glob("*.toml"))
        return marks_in([*self.files().values(), *kept])

    def step(self):
        rng, computer, which = self.rng, self.computer, self.rng.randrange(2)
        ui, before = self.windows[which], self.files()
        mass, name = ui.ball(1).mass, ui.window.title.split(" - ")[0].rstrip("*")
        action = rng.choice(ACTIONS.split())
        if action == "edit":
            mark = float(f"4.{next(self.marks)}")
            ui.enter("mass", 1, f"{mark:.3f}")
            ui.keys("esc")
            self.replaced_by_edit[ui, mark] = mass
            self.follow(mass, mark)
        elif action == "wait":
            ui.wait(4, rate=2)
        elif action == "key":
            ui.keys(rng.choice("12"))  # a preset, or a lesson's step
        elif action == "open":
            ui.drop(computer.folder / rng.choice(sorted(before)))
        elif action == "save":
            save(ui)
            if ui.session.ui.page:
                ui.name_file(f"new {next(self.marks)}")
                ui.keys("esc esc" if ui.session.ui.page else "")
        elif action in ("undo", "redo"):
            ui.keys("ctrl+z" if action == "undo" else "ctrl+y")
            newer, older = (mass, ui.ball(1).mass)[:: 1 if action == "undo" else -1]
            if self.replaced_by_edit.get((ui, newer)) == older or ui.session.lessons.step:
                self.follow(mass, ui.ball(1).mass)
        elif action == "disk":
            computer.is_full = not computer.is_full and rng.random() < 0.6
        elif action == "restore":
            ui.keys("ctrl+e")
            if count := len(ui.session.keeper.pieces):
                self.restore(ui, rng.randrange(count))
                self.replaced_by_edit.pop((ui, ui.ball(1).mass), None)
            ui.keys("esc" if ui.session.ui.page else "")
        else:
            ui.keys("ctrl+q ctrl+q" if action == "quit" else "")
            self.windows[which] = self.open()

        after, on_disk = self.files(), self.on_disk()
        changed = [each for each in before if after[each] != before[each]]
        assert changed == [] or (action, changed) == ("save", [name])
        assert all(after[each].startswith(f"# {each}") for each in ("a.toml", "b.toml", "l.toml"))
        saved_over = marks_in(before[each] for each in changed) - on_disk
        self.owed = [versions for versions in self.owed if not versions & saved_over]
        is_kept_at_once = action in ("wait", "open", "quit") or (
            action in ("key", "restore") and ui.ball(1).mass != mass
        )
        if 4 < mass < 5 and is_kept_at_once and not computer.is_full:
            assert mass in on_disk, action
            self.owed.append({mass})
        assert all(versions & on_disk for versions in self.owed), action

    def follow(self, old, new):
        """Work that is undone to what it began as has been discarded on purpose."""
        self.owed = [
            versions | {new} if old in versions else versions
            for versions in self.owed
            if 4 < new < 5 or old not in versions
        ]

    def restore(self, ui, row):
        labels = self.computer.put_aside(ui)
        ui.tab_to(ui.find_all(labels[0])[0])
        ui.keys("down " * min(row, len(labels) - 1) + "enter")
        ui.finish_work()

    def brought_back(self):
        """By a new window, from the files and from the File page."""
        self.computer.is_full = False
        ui, found = self.open(), set()

        def look():
            lesson = ui.session.lessons.as_changed
            setups = [ui.scenario, *(step.setup for step in (lesson.steps if lesson else ()))]
            found.update(setup.balls[0].mass for setup in setups)

        for _ in range(count := len(ui.session.keeper.pieces)):
            ui.keys("ctrl+e")
            self.restore(ui, count)  # the oldest, which then becomes the newest
            look()
        for name in self.files():
            ui.drop(self.computer.folder / name)
            look()
        return found


@pytest.mark.parametrize("seed", range(12))
def test_a_random_day_in_two_windows_loses_nothing(windows, seed):
    day = Day(windows, seed)
    for _ in range(150):
        day.step()
    found = day.brought_back()
    assert day.owed and all(versions & found for versions in day.owed)
