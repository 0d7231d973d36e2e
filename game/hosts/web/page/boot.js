// Starts Python from the parts inside the page, and hands over to main.js.

import { loadPyodide } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { start } from "./main.js";
import { part, readParts } from "./parts.js";

const screen = document.getElementById("loading");
const bar = screen.querySelector("progress");

function say(stage) {
  screen.dispatchEvent(new CustomEvent("stage", { detail: stage }));
}

async function filesOf(name) {
  const bytes = new Uint8Array(await part(name).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return index.map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}

async function boot() {
  readParts(() => bar.value++).then(() => say("starting"));
  const unpacking = Promise.all([filesOf("wheels"), filesOf("lab")]);
  const pyodide = await loadPyodide({
    indexURL: "pyodide://parts/",
    createPyodideModule,
    lockFileContents: { info: { abi_version: "2026_0", python: "3.14.2" }, packages: {} },
  });
  performance.mark("python");
  const files = new Map((await unpacking).flat());
  for (const [name, bytes] of files) {
    const path = `/lib/python3.14/site-packages/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes, { canOwn: true });
  }
  for (const [weight, name] of [["normal", "DejaVuSans"], ["bold", "DejaVuSans-Bold"]]) {
    const bytes = files.get(`collision_lab/assets/fonts/${name}.ttf`);
    document.fonts.add(await new FontFace("Collision Lab", bytes, { weight }).load());
  }
  performance.mark("files");
  await start(pyodide, document.getElementById("lab"));
  screen.remove();
  performance.mark("lab");
}

if (screen.dataset.stage === "loading") {
  boot().catch((error) => {
    console.error(error);
    say("failed");
  });
}
