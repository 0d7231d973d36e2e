// The runtime's files come inside the page, compressed and cut into pieces. Each is unpacked while
// the rest still arrives. Nothing is fetched, which a page on disk or in a sandbox could not do.

/** @type {Map<string, TransformStream<BufferSource, BufferSource>>} */
const streams = new Map();

/** @param {string} name */
function streamOf(name) {
  const stream = streams.get(name) ?? new TransformStream();
  streams.set(name, stream);
  return stream;
}

/** @param {string} text */
function decoded(text) {
  if ("fromBase64" in Uint8Array) return Uint8Array.fromBase64(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/**
 * Yields each piece once the browser has read past it.
 * @returns {AsyncGenerator<HTMLElement>}
 */
async function* pieces() {
  let wake = () => {};
  const observer = new MutationObserver(() => wake());
  observer.observe(document.body, { childList: true });
  for (;;) {
    /** @type {HTMLElement | null} */
    const piece = document.querySelector("body > [data-part]");
    if (piece?.nextElementSibling) {
      yield piece;
      piece.remove();
    } else if (document.getElementById("end")) {
      return observer.disconnect();
    } else {
      await new Promise((resolve) => {
        wake = () => resolve(undefined);
      });
    }
  }
}

/** @param {() => void} onPiece */
export async function readParts(onPiece) {
  let name, writer;
  for await (const piece of pieces()) {
    if (piece.dataset.part !== name) {
      writer?.close();
      name = piece.dataset.part;
      writer = streamOf(name ?? "").writable.getWriter();
    }
    writer?.write(decoded(piece.textContent));
    onPiece();
  }
  writer?.close();
}

/** @param {string} name */
export function part(name) {
  const body = streamOf(name).readable.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}

/**
 * The build puts this in the place of the browser's own, for Pyodide.
 * @param {URL} address
 */
export async function fetch(address) {
  return part(address.pathname.slice(1));
}
