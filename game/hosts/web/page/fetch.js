// Pyodide fetches its files. The build puts these in the place of the browser's own functions.

import { part } from "./parts.js";

/** @param {URL} address */
export async function fetch(address) {
  const bytes = await part(address.href.replace("pyodide:/", ""));
  return { ok: true, arrayBuffer: async () => bytes };
}

/**
 * @param {ReturnType<typeof fetch>} response
 * @param {WebAssembly.Imports} imports
 */
async function instantiate(response, imports) {
  const bytes = await (await response).arrayBuffer();
  return WebAssembly.instantiate(bytes, imports).catch((error) => {
    reportError(error); // Pyodide would wait forever, and tell no one.
    throw error;
  });
}

export { instantiate as "WebAssembly.instantiateStreaming" };
