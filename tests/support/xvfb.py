"""A private X display, with xdotool for hands and its frame buffer for eyes."""

import os
import shutil
import struct
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from .installed import environment

MISSING = [tool for tool in ("Xvfb", "xdotool") if shutil.which(tool) is None]
DESKTOP_TOOLS = ("openbox", "wmctrl", "setxkbmap", "xkbset", "xrandr")


def wait_for(condition, what, every=0.02):
    """The limit is only there to turn a hang into a failure."""
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, f"never saw {what}"
        time.sleep(every)
    return result


def child_of(supervisor):
    return Path(f"/proc/{supervisor.pid}/task/{supervisor.pid}/children").read_text().strip()


class Display:
    def __init__(self, number, folder):
        self.env = environment(DISPLAY=f":{number}", WAYLAND_DISPLAY=None)
        # Xvfb keeps the screen in this file, as an X window dump.
        dump = np.memmap(folder / "Xvfb_screen0", np.uint8, mode="r")
        header = struct.unpack(">25I", dump[:100])
        width, height, start = header[4], header[5], header[0] + 12 * header[19]
        self.pixels = dump[start:].reshape(height, width, 4)[..., 2::-1]  # live rows of RGB

    def run(self, *arguments):
        command = [*map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout.strip()

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def size_of(self, window):
        lines = self.xdotool("getwindowgeometry", "--shell", window).split()
        values = dict(line.split("=") for line in lines)
        return int(values["WIDTH"]), int(values["HEIGHT"])

    @contextmanager
    def window_manager(self):
        with self.running("openbox"):
            wait_for(lambda: self.run("wmctrl", "-m"), "the window manager")
            yield

    def find_window(self, pid=None):
        owner = ["--all", "--pid", pid] if pid else []
        return self.xdotool("search", "--onlyvisible", *owner, "--name", "Collision Lab")

    @contextmanager
    def running(self, *command, cwd=None):
        with subprocess.Popen(
            command, env=self.env, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        ) as process:
            try:
                yield process
            finally:
                process.kill()


@contextmanager
def virtual_display(folder, size):
    reader, writer = os.pipe()
    options = ["-displayfd", str(writer), "-fbdir", folder, "-nolisten", "tcp", "-nocursor"]
    screen = ["-noreset", "-screen", "0", f"{size[0]}x{size[1]}x24"]
    with subprocess.Popen(
        ["Xvfb", *options, *screen], pass_fds=[writer], stderr=subprocess.DEVNULL
    ) as server:
        os.close(writer)
        try:
            with os.fdopen(reader) as pipe:
                number = int(pipe.readline())
            yield Display(number, folder)
        finally:
            server.terminate()
