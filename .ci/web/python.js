// Runs a script in Pyodide under Node: node python.js SCRIPT JOB NAME=FOLDER...
// The script sees each folder as /NAME.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [script, job, ...folders] = process.argv.slice(2);
const { loadPyodide } = createRequire(new URL("../../build/web/npm/", import.meta.url))("pyodide");
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
for (const folder of folders) {
  const [name, path] = folder.split(/=(.*)/);
  pyodide.mountNodeFS(`/${name}`, path);
}
try {
  pyodide.runPython(`import sys; sys.argv[1:] = ["${job}"]`);
  pyodide.runPython(readFileSync(script, "utf8"), { filename: script });
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
