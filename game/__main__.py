"""`python -m collision_lab.game` is the same program as `collision-lab`."""

from .commands.main import main

if __name__ == "__main__":
    raise SystemExit(main())
