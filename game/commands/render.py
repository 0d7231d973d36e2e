"""`collision-lab render`: the window's picture at a given time, as a PNG file."""

import os
from argparse import Namespace
from pathlib import Path

from collision_lab.engine import InputError

from ..files.document import is_built_in
from ..files.document_pictures import with_all_pictures
from ..files.link import open_source
from ..files.writing import write_file
from ..hosts.desktop.host import DesktopHost
from ..hosts.desktop.lab import picture_of
from ..session.actions.showing import show_tab
from ..session.session import Session
from .options import read_event_limit, read_size, read_time
from .output_file import check_output
from .progress import Progress


def render(options: Namespace) -> None:
    document = open_source(options.scenario)
    if os.path.isfile(options.scenario):  # noqa: PTH113 - never raises
        document = with_all_pictures(document, Path(options.scenario).parent)
    session = Session(document.scenario, DesktopHost())
    session.settings.view = document.view or session.view
    at, size, output = read_time(options.at, "--at"), read_size(options.size), Path(options.output)
    if output.suffix.lower() not in (".png", ""):
        raise InputError(f"{output}: The picture is a PNG, so its name should end in .png.")
    source = None if is_built_in(options.scenario) else options.scenario
    check_output(output, source, "picture", lambda start: start == b"\x89PNG\r\n", options.force)

    if document.step is not None and at == 0 and options.panel is None:
        session.documents.show(document)  # only then, since a question keeps a step at t = 0
    if options.panel not in (None, *session.tabs):
        needs = {"speeds": "a gas, or more than 30 balls", "force": 'contact = "soft"'}
        raise InputError(
            f"--panel {options.panel} needs {needs.get(options.panel, needs['speeds'])}."
        )
    show_tab(session, options.panel or session.tab)
    session.settle()

    playback = session.playback
    with Progress(playback.simulation, at, read_event_limit(options.max_events)) as progress:
        in_batches = session.player.mass_groups is not None
        for step in progress.steps_until(at, in_batches=in_batches) if session.can_play else ():
            playback.record(step)
    playback.arrive()
    playback.started = at > 0 or playback.history.events > 0

    write_file(output, picture_of(session, size))
