"""`collision-lab render`: the window's picture at a given time, as a PNG file."""

import time
from argparse import Namespace
from pathlib import Path

import pygame

from collision_lab.engine import InputError

from ..files.document import is_built_in, open_document
from ..files.writing import write_file
from ..scene.scene import Scene
from ..session.session import Session
from ..ui.sprites import png_of
from .options import read_event_limit, read_size, read_time
from .output_file import check_output
from .progress import Progress


def render(options: Namespace) -> None:
    document = open_document(options.scenario)
    lab = Session(document.scenario, time.perf_counter)
    lab.change_view(document.view or lab.view)
    at, size, output = read_time(options.at, "--at"), read_size(options.size), Path(options.output)
    if output.suffix.lower() not in (".png", ""):
        raise InputError(f"{output}: The picture is a PNG, so its name should end in .png.")
    source = None if is_built_in(options.scenario) else options.scenario
    check_output(output, source, "picture", lambda start: start == b"\x89PNG\r\n", options.force)

    if document.step is not None and at == 0 and options.panel is None:
        lab.documents.show(document)  # only then, since a question keeps a step at t = 0
    if options.panel not in (None, *lab.tabs):
        raise InputError("--panel speeds needs a gas, or more than 30 balls.")
    lab.show_tab(options.panel or lab.tab)

    playback = lab.playback
    with Progress(playback.simulation, at, read_event_limit(options.max_events)) as progress:
        for event in progress.events_until(at) if lab.can_play else ():
            playback.record(event)
    playback.arrive()
    playback.started = at > 0 or playback.history.events > 0

    pygame.font.init()
    surface = pygame.Surface(size)
    Scene(lab, surface).draw()
    write_file(output, png_of(surface))
