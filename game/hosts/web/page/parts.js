// The runtime's files come inside the page, compressed and cut into pieces. Each is unpacked while
// the rest still arrives. Nothing is fetched, which a page on disk or in a sandbox could not do.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

/** @type {Map<string, {input: WritableStream<BufferSource>, output: Promise<ArrayBuffer>}>} */
const parts = new Map();

/** @param {string} name */
function partNamed(name) {
  let part = parts.get(name);
  if (!part) {
    const { writable, readable } = new DecompressionStream("gzip");
    // A damaged part never comes out, so that `unpack` alone reports it.
    const output = new Response(readable).arrayBuffer().catch(() => new Promise(() => {}));
    part = { input: writable, output };
    parts.set(name, part);
  }
  return part;
}

/** @param {string} text */
function decoded(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/** Yields each piece once the browser has read past it. */
async function* pieces() {
  /** @type {(value?: unknown) => void} */
  let wake = () => {};
  const observer = new MutationObserver(() => wake());
  observer.observe(document.body, { childList: true });
  while (true) {
    const piece = document.querySelector("body > [data-part]");
    if (piece?.nextElementSibling) {
      yield { name: piece.getAttribute("data-part") ?? "", bytes: decoded(piece.textContent) };
      piece.remove();
    } else if (document.getElementById("end")) {
      return observer.disconnect();
    } else {
      await new Promise((resolve) => {
        wake = resolve;
      });
    }
  }
}

/**
 * Rejects if a part is damaged, which its checksum shows.
 * @param {() => void} onPiece
 */
export async function unpack(onPiece) {
  let present = "";
  let writer;
  for await (const { name, bytes } of pieces()) {
    if (name !== present) {
      await writer?.close();
      present = name;
      writer = partNamed(name).input.getWriter();
    }
    await writer?.write(bytes);
    onPiece();
  }
  await writer?.close();
}

/** @param {string} name */
export function part(name) {
  return partNamed(name).output;
}

/**
 * A part that holds a line with the names and sizes of files, and then the files.
 * @param {string} name
 */
export async function filesIn(name) {
  const bytes = new Uint8Array(await part(name));
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1;
  /** @type {Map<string, Bytes>} */
  const files = new Map();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    files.set(path, bytes.subarray(at, at + size));
    at += size;
  }
  return files;
}
