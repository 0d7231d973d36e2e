import pytest

from support.browser import (
    CHROMIUM,
    FILE,
    FLAGS,
    IS_REQUIRED,
    MISSING,
    QUICK_CHROMIUM,
    QUICK_FLAG,
    Server,
    chromium,
    new_tab,
    site_files,
    wait_for_lab,
)

FOLDER = "/physics/year 12/"


@pytest.fixture(scope="package")
def browser():
    if MISSING:
        (pytest.fail if IS_REQUIRED else pytest.skip)(f"needs {'; and '.join(MISSING)}")
    with chromium(QUICK_FLAG, program=QUICK_CHROMIUM) as running:
        yield running


@pytest.fixture(scope="package")
def whole_browser(browser):
    """As users have it, with its permissions and its whole optimizer, at twice the cost."""
    running = browser.browser_type.launch(executable_path=CHROMIUM, args=FLAGS)
    yield running
    running.close()


@pytest.fixture
def serve(browser):
    """Starts a server, which is an origin of its own, with files by their paths."""
    servers = []

    def start(files):
        servers.append(Server(files))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def site(serve):
    """A server with the site in a sub-folder, at its `address`."""
    server = serve(site_files(FOLDER))
    server.address = server.origin + FOLDER.replace(" ", "%20")
    return server


@pytest.fixture
def open_tab(browser, request):
    """Opens an empty tab, in a new profile or in another tab's `context`. Other options go to
    Playwright's `new_context`. An error that a test leaves in `page.errors` fails it.

    Touches, and tests that use the fixture `whole_browser`, get that one: the shell differs."""
    pages = []

    def open_one(size=(1366, 768), touch=False, locale="en-US", context=None, **options):
        viewport = {"width": size[0], "height": size[1]}
        is_whole = touch or "whole_browser" in request.fixturenames
        chosen = request.getfixturevalue("whole_browser") if is_whole else browser
        context = context or chosen.new_context(
            viewport=viewport, has_touch=touch, is_mobile=touch, locale=locale, **options
        )
        pages.append(new_tab(context))
        return pages[-1]

    yield open_one
    errors = [error for page in pages for error in page.errors]
    for context in {page.context for page in pages}:
        context.close()
    assert errors == []


@pytest.fixture
def open_page(open_tab, request):
    """Opens the single file from disk, or the site, and waits for the lab. `script` runs first."""

    def open_one(fragment="", served=False, script=None, **options):
        page = open_tab(**options)
        if script:
            page.add_init_script(script)
        address = request.getfixturevalue("site").address if served else FILE.as_uri()
        page.goto(f"{address}#{fragment}" if fragment else address)
        return wait_for_lab(page)

    return open_one
