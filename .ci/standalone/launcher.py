"""What the standalone executables run."""

import io
import os
import sys
from contextlib import suppress

from collision_lab.game.commands.main import main

# A frozen Python ignores its environment, but this variable is how users choose an encoding.
if encoding := os.environ.get("PYTHONIOENCODING", "").partition(":")[0]:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(LookupError):
                stream.reconfigure(encoding=encoding, errors=stream.errors)

sys.exit(main())
