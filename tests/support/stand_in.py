"""The page's Python with no browser, so that it can be given a great deal of input quickly."""

import json

from collision_lab.game.hosts.web import host
from collision_lab.game.hosts.web.browser import Browser
from collision_lab.game.hosts.web.loop import Loop

from .clock import Clock


class StandIn:
    """It keeps what a browser would be told."""

    languages, address, has_keys = "en-US", "https://school.example/lab/", True

    def __init__(self, monkeypatch, folder, fragment="", size=(1366, 768)):
        self.clock, self.tree, self.announced = Clock(), None, []
        monkeypatch.setattr(host.WebHost, "clock", lambda _: self.clock())
        monkeypatch.setattr(host, "FOLDER", folder)
        self.loop = Loop(self, fragment, *size, 1)
        self.send()

    def send(self, method=None, *arguments, seconds=1 / 60):
        """One frame, with an event for one of `Input`'s methods."""
        self.clock.now += seconds
        self.loop.tick()
        result = method and getattr(self.loop.input, method)(*arguments)
        self.loop.show(method is not None or self.tree is None)
        return result

    def measure(self, text, size, is_bold):
        return 0.58 * size * len(text)

    def draw(self, scale, words, numbers):
        """As canvas.js goes through them."""
        words, at, clips = iter(words.split("\0")), 0, 0
        while at < len(numbers):
            command, at = next(words), at + 1 + int(numbers[at])
            clips += {"clip": 1, "unclip": -1}.get(command, 0)
            if command in ("text", "load"):
                next(words)
        assert (at, clips, next(words, None)) == (len(numbers), 0, None)

    def outline(self, as_json):
        self.tree = json.loads(as_json, parse_constant=_refuse)

    def announce(self, text):
        self.announced.append(text)

    def parameters(self, query):
        return json.dumps(dict(pair.split("=") for pair in query.split("&") if pair))

    def picture(self, *box):
        return ""

    def __getattr__(self, name):
        if name in vars(Browser):
            return lambda *arguments: True
        raise AttributeError(name)


def parts_of(part, within=()):
    """Each part, with the roles of those around it."""
    yield part, within
    for each in part.get("parts", ()):
        yield from parts_of(each, (*within, part["role"]) if "role" in part else within)


def _refuse(constant):
    raise AssertionError(f"{constant} is no JSON")
