"""The build, and how its page loads: from disk, from a host, offline, in a frame, or not."""

import ast
import json
import re
import shutil
import subprocess
import sys
import threading
from zipfile import ZipFile

import pytest

from collision_lab.game.hosts.web.loading import in_every_language
from support.browser import (
    FILE,
    SITE,
    axe_faults,
    site_files,
    stage,
    wait_for_lab,
    wait_until,
)
from support.installed import PROJECT, environment

RECIPE = PROJECT / ".ci/web"
WORDS = in_every_language()
IS_KEPT = (
    "async () => (await navigator.serviceWorker.getRegistration())?.active?.state == 'activated'"
)


def plays(frame):
    frame.get_by_role("button", name="Play", exact=True).click()
    frame.get_by_role("button", name="Pause", exact=True).wait_for()
    return True


def status_of(page):
    return page.get_by_role("status").inner_text()


def build_of(page):
    return page.locator("#end").get_attribute("data-build")


def as_build(files, name):
    """The same site, as if a later build had made it."""
    old = re.search(rb'BUILD = "(\w+)"', (SITE / "offline.js").read_bytes())[1]
    return {path: content.replace(old, name.encode()) for path, content in files.items()}


def keep(page, address):
    page.goto(address)
    wait_until(wait_for_lab(page), IS_KEPT)


def update(page):
    """Has the browser look for a new worker, as it does after a visit. Returns how that ends."""
    return page.evaluate("""async () => {
        const registration = await navigator.serviceWorker.getRegistration();
        await registration.update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (!["activated", "redundant"].includes(worker.state)) {
            await new Promise((resolve) => worker.addEventListener("statechange", resolve));
        }
        return worker.state;
    }""")


def test_the_file_plays_from_disk_and_asks_for_nothing(open_page):
    page = open_page("glancing")
    assert plays(page)
    page.get_by_text("Collision 1").first.wait_for(state="attached")
    assert page.addresses == [FILE.as_uri()]
    assert FILE.stat().st_size <= 20e6


def test_the_policy_forbids_every_other_server(open_page, serve):
    page, other = open_page(served=True), serve({"/x.js": b""})
    refused = page.evaluate(
        """async (address) => {
            const refused = new Set();
            const all = new Promise((resolve) => {
                document.addEventListener("securitypolicyviolation", (event) => {
                    if (refused.add(event.effectiveDirective).size === 4) resolve();
                });
                setTimeout(resolve, 20000);
            });
            fetch(address).catch(() => {});
            for (const tag of ["img", "script", "iframe"]) {
                document.body.append(Object.assign(document.createElement(tag), {src: address}));
            }
            await all;
            return [...refused].sort();
        }""",
        f"{other.origin}/x.js",
    )
    assert refused == ["connect-src", "frame-src", "img-src", "script-src-elem"]
    assert other.asked == []
    page.errors.clear()


def test_the_site_works_offline_after_one_visit(open_tab, site):
    page = open_tab()
    keep(page, f"{site.address}#glancing")
    assert {path.rpartition("/")[2] for path in site.asked} == {"", "offline.js"}
    site.stop()
    for ending in ("", "index.html?from=course#rear-end"):
        page.goto("about:blank")
        page.goto(site.address + ending)
        assert plays(wait_for_lab(page))


def test_the_site_works_on_a_host_that_knows_only_html(open_tab, site):
    site.types = {path: "application/octet-stream" for path in site.files if ".html" not in path}
    page = open_tab()
    page.goto(site.address)
    assert plays(wait_for_lab(page))
    page.errors[:] = [error for error in page.errors if "MIME type" not in error]


def test_a_new_build_replaces_the_old_only_when_it_is_whole(open_tab, serve):
    old, new = as_build(site_files("/"), "old"), as_build(site_files("/"), "new")
    server, page = serve(old), open_tab()
    keep(page, server.origin)
    for half_uploaded in (old["/index.html"], new["/index.html"][:5_000_000]):
        server.files = new | {"/index.html": half_uploaded}
        assert update(page) == "redundant"
    page.reload()
    assert build_of(wait_for_lab(page)) == "old"

    server.files = new
    assert update(page) == "activated"
    server.stop()
    page.reload()
    assert build_of(wait_for_lab(page)) == "new"
    assert len(page.evaluate("caches.keys()")) == 1


def test_two_copies_on_one_server_keep_their_own_builds(open_tab, serve):
    copies = {"/lab/": "outer", "/lab/2025/": "inner"}
    server, page = serve({"/lab/notes.html": b'<link rel=icon href="data:,"><p>Notes'}), open_tab()
    for folder, name in copies.items():
        server.files |= as_build(site_files(folder), name)
        page.goto(server.origin + folder)
        assert build_of(wait_for_lab(page)) == name
        wait_until(page, f"async () => (await caches.keys()).some(n => n.endsWith('{name}'))")
        wait_until(page, IS_KEPT)
    page.goto(f"{server.origin}/lab/notes.html")
    assert page.locator("p").inner_text() == "Notes"
    server.stop()
    for folder, name in copies.items():
        page.goto(server.origin + folder)
        assert build_of(wait_for_lab(page)) == name


def test_the_site_is_kept_again_after_its_cache_is_emptied(open_tab, site):
    page = open_tab()
    keep(page, site.address)
    page.evaluate("async () => caches.delete((await caches.keys())[0])")
    page.reload()
    wait_until(wait_for_lab(page), "async () => Boolean(await caches.match('index.html'))")


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_it_plays_in_a_frame_on_another_origin(open_tab, site, serve, sandbox):
    frame = f'<iframe src="{site.address}#glancing" width=1000 height=600 {sandbox}></iframe>'
    course, page = (
        serve({"/index.html": f'<link rel=icon href="data:,">{frame}'.encode()}),
        open_tab(),
    )
    page.goto(course.origin)
    assert plays(wait_for_lab(page.frames[1]))


def test_it_shows_a_picture_and_progress_while_it_arrives(open_tab, serve):
    content, may_go_on = (SITE / "index.html").read_bytes(), threading.Semaphore(0)
    third = len(content) // 3 + 1

    def in_thirds(handler):
        handler.end_headers()
        for at in range(0, len(content), third):
            handler.wfile.write(content[at : at + third])
            may_go_on.acquire(timeout=120)

    server = serve(site_files("/") | {"/index.html": in_thirds})
    page = open_tab(size=(390, 844), locale="fr-CA", service_workers="block")
    page.goto(server.origin, wait_until="commit")
    bar = page.get_by_role("progressbar", name=WORDS["fr"]["loading"])
    wait_until(page, "document.querySelector('progress')?.value > 0.1")
    assert bar.evaluate("bar => bar.value") < 0.25
    picture = page.get_by_role("img", name=WORDS["fr"]["picture"])
    assert "data:image/png" in picture.evaluate("each => getComputedStyle(each).backgroundImage")
    assert page.evaluate("[document.documentElement.lang, document.getAnimations()]") == ["fr", []]
    assert axe_faults(page, ("minor", "moderate", "serious", "critical")) == []
    may_go_on.release()
    wait_until(page, "document.querySelector('progress').value > 0.35")
    may_go_on.release(2)
    wait_for_lab(page)


@pytest.mark.parametrize("share", [0.01, 0.06, 0.5, 0.9999])
def test_a_file_that_is_cut_off_says_so(open_tab, tmp_path, share):
    content, copy, page = FILE.read_bytes(), tmp_path / "lab.html", open_tab(locale="de")
    copy.write_bytes(content[: int(share * len(content))])
    page.goto(copy.as_uri())
    assert stage(page) == "cutOff"
    assert status_of(page) == WORDS["de"]["cutOff"] != WORDS["en"]["cutOff"]
    assert page.get_by_role("progressbar").count() == 0
    assert WORDS["de"]["noScript"] not in page.locator("body").inner_text()
    page.errors[:] = [error for error in page.errors if "INVALID_URL" not in error]  # the picture's


def test_a_download_that_breaks_off_says_so(open_tab, serve):
    content, page = (SITE / "index.html").read_bytes(), open_tab()
    has_arrived = threading.Event()

    def half(handler):
        handler.send_header("Content-Length", str(len(content)))
        handler.end_headers()
        handler.wfile.write(content[: len(content) // 2])
        has_arrived.wait(120)

    page.clock.install()
    page.goto(serve({"/index.html": half}).origin, wait_until="commit")
    wait_until(page, "document.querySelector('progress')?.value > 0.2")
    with page.expect_console_message(lambda message: "ERR_CONTENT_LENGTH" in message.text):
        has_arrived.set()
    page.clock.run_for(20_000)
    page.get_by_role("status").filter(has_text=WORDS["en"]["stalled"]).wait_for()
    page.errors.clear()


@pytest.mark.parametrize(("part", "damage"), [("pyodide.asm.wasm", b"AAAA"), ("lab", b"????")])
def test_a_damaged_file_says_so(open_tab, tmp_path, part, damage):
    content, copy, page = FILE.read_bytes(), tmp_path / "lab.html", open_tab()
    at = content.index(f'data-part="{part}"'.encode()) + 5000
    copy.write_bytes(content[:at] + damage + content[at + 4 :])
    page.goto(copy.as_uri())
    assert stage(page) == "cutOff"


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("delete window.WebAssembly", "tooOld"),
        ("delete window.DecompressionStream", "tooOld"),
        ("delete CanvasRenderingContext2D.prototype.roundRect", "tooOld"),
        ("WebAssembly.instantiate = refusing(new WebAssembly.CompileError())", "tooOld"),
        ("WebAssembly.instantiate = refusing(new RangeError('Out of memory'))", "failed"),
        ("FontFace.prototype.load = refusing(new Error())", "failed"),
    ],
)
def test_a_browser_that_cannot_run_it_says_why(open_tab, script, expected):
    page = open_tab(locale="ja")
    page.add_init_script(f"""
        const instantiate = WebAssembly.instantiate;
        const refusing = (error) => (...given) =>
            given[0]?.byteLength > 1e6 ? Promise.reject(error) : instantiate(...given);
        {script}""")
    page.goto(FILE.as_uri())
    assert (stage(page), status_of(page)) == (expected, WORDS["en"][expected])
    page.errors.clear()


def test_it_starts_without_what_only_recent_browsers_have(open_page):
    page = open_page(
        script="""
        delete Uint8Array.fromBase64;
        delete WebAssembly.Suspending;
        delete Promise.withResolvers;
        WebAssembly.Module = new Proxy(WebAssembly.Module, {construct(Module, [bytes]) {
            if (bytes.byteLength > 4096) throw new RangeError("Too large for the main thread");
            return new Module(bytes);
        }});"""
    )
    assert plays(page)


def test_the_first_script_is_in_old_syntax(browser):
    modules, script = PROJECT / "build/web/npm/node_modules", "game/hosts/web/page/loading.js"
    esbuild = [modules / ".bin/esbuild", PROJECT / script]
    as_es5, as_written = (
        subprocess.run([*esbuild, f"--target={target}"], capture_output=True, check=True).stdout
        for target in ("es5", "esnext")
    )
    assert as_es5 == as_written


def test_with_no_javascript_it_says_so_in_every_language(open_tab):
    page = open_tab(java_script_enabled=False)
    page.goto(FILE.as_uri())
    for code, words in WORDS.items():
        said = page.locator(f"p[lang={code}]")
        assert (said.is_visible(), said.text_content()) == (True, words["noScript"])


def test_the_licenses_are_in_the_file_and_the_site(open_tab):
    page = open_tab()
    page.add_init_script("delete window.DecompressionStream")  # so that the loading screen stays
    page.goto(FILE.as_uri())
    page.get_by_role("link", name="Licenses").click()
    shown = page.locator("pre").text_content()
    assert shown == (SITE / "licenses.txt").read_text("utf-8-sig")
    pinned = re.findall(r"^([\w-]+)==(\S+)", (RECIPE / "requirements.txt").read_text(), re.M)
    names = [f"{name.replace('-', '_')} {version}: LICENSE" for name, version in pinned]
    names += ["Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Emscripten", "Bitstream"]
    assert [name for name in names if name not in shown] == []


def test_all_that_the_lab_imports_is_in_the_page(open_page):
    """The build leaves out much of Python and numpy, and many imports wait inside functions."""
    with ZipFile(PROJECT / "build/web/lab/lab.zip") as archive:
        ours = [name.removesuffix(".pyc") for name in archive.namelist() if name.endswith(".pyc")]
    lines = {f"import {name.removesuffix('/__init__').replace('/', '.')}" for name in ours}
    for name in ours:
        source = (PROJECT / f"{name.removeprefix('collision_lab/')}.py").read_text("utf-8")
        lines |= {
            ast.unparse(node)
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0)
        }
        lines |= {f"import numpy; numpy.{each}" for each in re.findall(r"\bnp\.(\w+)", source)}
    assert {"import polib", "import segno", "import numpy; numpy.linalg"} < lines
    open_page().evaluate("code => { pyodide.runPython(code) }", "\n".join(sorted(lines)))


def test_every_download_is_pinned_by_hash():
    packages = json.loads((RECIPE / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    assert all("integrity" in each and "resolved" not in each for each in packages.values())
    for name in ("requirements.txt", "compiler.txt"):
        for line in (RECIPE / name).read_text().replace("\\\n", "").splitlines():
            assert re.fullmatch(r"#.*|[\w-]+==\S+( +--hash=sha256:\w{64})+", line)


@pytest.mark.skipif(sys.platform == "win32", reason="needs shell scripts")
@pytest.mark.parametrize(
    ("programs", "message"),
    [
        ({}, "node is not on the path"),
        ({"node": "echo v16.20.0"}, "or newer, and this is v16.20.0"),
        ({"node": "echo v22.1.0"}, "npm is not on the path"),
        ({"node": "echo v22.1.0", "npm": "exit 1"}, "Could not download the npm packages"),
    ],
)
def test_the_build_says_what_it_lacks(tmp_path, programs, message):
    shutil.copytree(RECIPE, tmp_path / ".ci/web")
    for name, line in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / name).chmod(0o755)
    command, env = [sys.executable, tmp_path / ".ci/web/build.py"], environment(PATH=str(tmp_path))
    done = subprocess.run(command, capture_output=True, text=True, env=env)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert message in done.stderr


def test_with_no_compiler_to_be_had_the_build_says_so_and_goes_on(tmp_path):
    recipe = shutil.copytree(RECIPE, tmp_path / ".ci/web")
    shutil.copy(PROJECT / "setup.py", tmp_path)
    (recipe / "compiler.txt").write_text("a-package-with-no-hash==1")
    command = [sys.executable, "-c", "import kernel; print(kernel.compiled_kernel())"]
    env = environment(PIP_NO_INDEX="1")
    done = subprocess.run(command, capture_output=True, text=True, cwd=recipe, env=env)
    *_, said, result = done.stdout.splitlines()
    assert (done.returncode, said.startswith("Could not"), result) == (0, True, "None")
