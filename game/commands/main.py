"""The entry point: pick the command, and turn every failure into a message and an exit status."""

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence

from collision_lab.engine import EventLimitError, InputError

from ..files.document import BUILT_IN, built_in
from ..files.link import open_source
from . import console
from .options import parse_arguments
from .status import Status


def main(arguments: Sequence[str] | None = None) -> int:
    console.prepare()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        status = _dispatch(parse_arguments(sys.argv[1:] if arguments is None else arguments))
        sys.stdout.flush()
        return status
    except InputError as error:
        console.say(error)
        return Status.BAD_INPUT
    except EventLimitError as error:
        console.say(f"{error} The option --max-events sets the limit.")
        return Status.EVENT_LIMIT
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except Exception as error:
        if console.is_closed_pipe(error):  # the reader, such as `head`, has all that it wants
            console.abandon_output()
            return Status.DONE
        if os.environ.get("COLLISION_LAB_DEBUG"):
            raise
        if isinstance(error, OSError) and error.strerror:
            console.say(f"Collision Lab could not go on: {error.strerror}.")
            console.abandon_output()
        else:
            console.say(f"Collision Lab failed unexpectedly: {type(error).__name__}: {error}")
            console.say("Set COLLISION_LAB_DEBUG=1 to see where.")
        return Status.FAILED


def _dispatch(options: Namespace) -> Status:
    # Imported on demand, so that only the commands that draw load pygame.
    match options.command:
        case "scenarios":
            console.print_columns([(name, built_in(name).title) for name in BUILT_IN], labels=2)
        case "solve":
            from .solve import solve

            return solve(options)
        case "run":
            from .run import run

            run(options)
        case "render":
            from .render import render

            render(options)
        case "worksheet":
            from .worksheet import worksheet

            worksheet(options)
        case "mark":
            from .mark import mark

            return mark(options)
        case "kiosk":
            from .kiosk import kiosk

            return kiosk(options)
        case _:
            document = open_source(options.scenario)
            gc.disable()  # loading the window's modules makes no garbage, only long searches for it
            from ..hosts.desktop.lab import open_window

            gc.freeze()  # or each full collection would go through them all, for two frames' time
            gc.enable()
            open_window(document, options.scenario)
    return Status.DONE
