"""The installed command, as a user's shell finds it."""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

PROJECT = Path(__file__).parents[2]
# CI names other installs here: one from a wheel, and one from a git URL.
COMMAND = os.environ.get("COLLISION_LAB_COMMAND") or shutil.which(
    "collision-lab", path=sysconfig.get_path("scripts")
)


def environment(**changes):
    """A user's environment, without the tests' own settings. None removes a variable."""
    ours = dict.fromkeys(["SDL_VIDEODRIVER", "PYGAME_HIDE_SUPPORT_PROMPT", "COLLISION_LAB_DEBUG"])
    return {k: v for k, v in (os.environ | ours | changes).items() if v is not None}


def run_installed(*arguments, cwd=None, stdin=None, **changes):
    return subprocess.run(
        [COMMAND, *arguments],
        capture_output=True,
        cwd=cwd,
        input=stdin,
        env=environment(**changes),
        timeout=60,
    )
