// Starts Python from the parts inside the page, and hands over to main.js.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { start } from "./main.js";
import { filesIn, unpack } from "./parts.js";

const FONTS = { normal: "DejaVuSans", bold: "DejaVuSans-Bold" };
// Shares of the progress bar. The first frame takes the rest.
const SHARES = { pieces: 0.6, python: 0.15, numpy: 0.1 };

const screen = /** @type {HTMLElement} */ (document.getElementById("loading"));
const bar = screen.getElementsByTagName("progress")[0];

/** @param {string} stage A key of WORDS, in loading.py. */
function say(stage) {
  screen.dispatchEvent(new CustomEvent("stage", { detail: stage }));
}

/** @param {"python" | "numpy"} step */
function finish(step) {
  bar.value += SHARES[step];
  performance.mark(step);
}

async function receive() {
  try {
    await unpack(() => {
      bar.value += SHARES.pieces / Number(screen.dataset.pieces);
      say("loading");
    });
    say("starting");
  } catch {
    say("cutOff");
  }
}

/**
 * @param {any} pyodide Its `_api` has no types.
 * @param {Map<string, Uint8Array>} files
 */
async function install(pyodide, files) {
  const folders = new Set();
  for (const [name, bytes] of files) {
    const path = `${pyodide._api.sitePackages}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) pyodide.FS.mkdirTree(folder);
    folders.add(folder);
    pyodide.FS.writeFile(path, bytes, { canOwn: true });
    // An import would compile it while the page waits, which Chrome before 115 refuses to do.
    if (name.endsWith(".so")) await pyodide._api.loadDynlib(path);
  }
}

/** @param {Map<string, import("./parts.js").Bytes>} files */
async function addFonts(files) {
  for (const [weight, name] of Object.entries(FONTS)) {
    const bytes = files.get(`collision_lab/assets/fonts/${name}.ttf`) ?? "";
    document.fonts.add(await new FontFace("Collision Lab", bytes, { weight }).load());
  }
}

async function boot() {
  const pyodide = await loadPyodide({
    indexURL: "pyodide:/",
    createPyodideModule,
    // No package is ever loaded from a lock file.
    lockFileContents: JSON.stringify({ info: { abi_version: "2026_0" }, packages: {} }),
  });
  Object.assign(globalThis, { pyodide }); // for the console and the tests
  finish("python");

  // Nearly all that the imports make is kept, so collecting garbage meanwhile is wasted time.
  const gc = pyodide.pyimport("gc");
  gc.disable();
  await install(pyodide, await filesIn("wheels"));
  pyodide.pyimport("numpy").destroy();
  finish("numpy");

  const files = await filesIn("lab");
  await install(pyodide, files);
  await addFonts(files);
  await start(pyodide, /** @type {HTMLElement} */ (document.getElementById("lab")));
  gc.enable();
  screen.remove();
  performance.mark("lab");
}

// The single file has no build's name. A sandbox refuses a service worker, and so does plain HTTP.
async function keepOffline() {
  if (document.getElementById("end")?.dataset.build) {
    await navigator.serviceWorker.register("offline.js");
  }
}

// loading.js tells the user of any error that is not caught here.
if (screen.dataset.stage === "loading") {
  receive();
  boot().then(() => keepOffline().catch(() => {}));
}
