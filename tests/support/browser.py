"""The built page, in the Chromium that is on the path."""

import os
import shutil
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from mimetypes import guess_type
from urllib.parse import unquote, urlsplit

from support.installed import PROJECT

FILE = PROJECT / "dist/collision-lab.html"
SITE = PROJECT / "dist/web"
AXE = PROJECT / "build/web/npm/node_modules/axe-core/axe.min.js"
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
# Over half of what a new tab costs goes to the browser's own toolbars, which the headless shell
# lacks, and to the dearest passes of the optimizer, which a test is too short to gain from.
QUICK_CHROMIUM = shutil.which("chromium-headless-shell") or CHROMIUM
QUICK_FLAG = "--js-flags=--no-wasm-inlining --no-wasm-loop-unrolling --no-wasm-loop-peeling"
_NEEDS = {
    "the page, which python3 .ci/web/build.py builds": FILE.exists() and AXE.exists(),
    'Playwright, which pip install -e ".[page]" installs': find_spec("playwright"),
    "chromium on the path": CHROMIUM,
}
MISSING = [name for name, is_there in _NEEDS.items() if not is_there]
IS_REQUIRED = bool(os.environ.get("COLLISION_LAB_PAGE"))  # CI sets it, to fail and not skip
PATIENCE = 60_000  # ms


@contextmanager
def chromium(*flags, program=CHROMIUM):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE / 3)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*FLAGS, *flags])
        yield browser
        browser.close()


def new_tab(context):
    """A Playwright page that lists its `addresses`, asked for, and its `errors`."""
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    page.addresses, page.errors = [], []

    def note_request(request):
        if not request.url.startswith(("data:", "blob:")):
            page.addresses.append(request.url)

    def note_message(message):
        if message.type == "error":
            page.errors.append(message.text)

    page.on("request", note_request)
    page.on("console", note_message)
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    return page


def stage(frame):
    """Waits for loading to end. Returns "open", or why it stopped, such as "cutOff"."""
    stopped = "#loading[data-stage]:has(progress[hidden])"
    found = frame.wait_for_selector(f"{stopped}, body:not(:has(#loading)) > #lab", state="attached")
    return found.get_attribute("data-stage") or "open"


def wait_for_lab(frame):
    """After a `goto` or a `reload`, or in an iframe."""
    assert stage(frame) == "open", getattr(frame, "errors", "")
    return frame


def wait_until(frame, expression):
    """Playwright's `wait_for_function` needs `eval`, which the page's policy forbids."""
    end = time.monotonic() + PATIENCE / 1000
    while not (value := frame.evaluate(expression)):
        assert time.monotonic() < end, expression
        frame.wait_for_timeout(50)
    return value


def axe_faults(page, impacts=("serious", "critical")):
    """What axe-core finds, a line for each element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text('utf-8')} }}")
    faults = page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
    return [
        f"{fault['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for fault in faults
        if fault["impact"] in impacts
        for node in fault["nodes"]
    ]


def site_files(folder):
    """The built site, by its paths on a server."""
    return {folder + path.name: path.read_bytes() for path in SITE.iterdir()}


class Server(ThreadingHTTPServer):
    """A static host on loopback, with no compression. A test may change its `files` and `types`."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.types, self.asked = files, {}, []
        self.origin = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        self.server.asked.append(path)
        path += "index.html" if path.endswith("/") else ""
        if path not in self.server.files:
            return self.send_error(404)
        content = self.server.files[path]
        self.send_response(200)
        self.send_header("Content-Type", self.server.types.get(path) or guess_type(path)[0])
        if callable(content):  # which writes the rest itself, slowly or not all
            return content(self)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return self.wfile.write(content)

    def log_message(self, *_):
        pass
