// Joins a module and all that it imports into one classic script: node bundle.js MODULE SCRIPT
// A page on disk cannot import a module.

import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const [entry, outfile] = process.argv.slice(2);
const modules = fileURLToPath(new URL("../../build/web/npm/node_modules/", import.meta.url));
await createRequire(modules)("esbuild")
  .build({
    entryPoints: [entry],
    outfile,
    bundle: true,
    format: "iife",
    target: ["chrome102", "firefox113", "safari16.4"],
    minifyWhitespace: true,
    nodePaths: [modules],
    external: ["node:*", "ws"],
    inject: [join(dirname(entry), "fetch.js")],
    define: { "import.meta.url": '"pyodide:/"' },
    logLevel: "error",
  })
  .catch(() => process.exit(1));
