// The clipboard, and the browser's own means of taking and giving files. See picker.py.

const MOST_BYTES = 50_000_001; // one more than a file may have, so that Python can refuse it
const DOWNLOAD_STARTS_WITHIN = 60_000; // ms

/**
 * @typedef {object} Arrivals
 * @property {(name: string, content: Uint8Array) => void} file
 * @property {(name: string) => void} unreadable_file
 * @property {(text: string) => void} text
 * @property {() => void} refusal_to_copy
 */

/** @type {(tell: (arrivals: Arrivals) => void) => void} */
let arrive;
let copies = 0;
// It names no kinds of file, since a tablet disables the kinds that it does not know.
const picker = Object.assign(document.createElement("input"), { type: "file" });

/** @param {typeof arrive} listener */
export function listenToArrivals(listener) {
  arrive = listener;
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) take(picker.files[0]);
    picker.value = ""; // so that choosing the same file again is a change too
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("paste", (event) => receive(event, event.clipboardData));
}

export function choose_file() {
  picker.click();
}

/**
 * @param {string} name
 * @param {{toJs(): Uint8Array<ArrayBuffer>}} content
 */
export function download(name, content) {
  // Given any other type, some browsers add an ending of their own to the name.
  const blob = new Blob([content.toJs()], { type: "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_WITHIN);
}

/** @param {string} text */
export function copy(text) {
  const count = ++copies;
  if (copiedAtOnce(text)) return true;
  navigator.clipboard?.writeText(text).catch(() => {
    if (count === copies) arrive((arrivals) => arrivals.refusal_to_copy());
  });
  return Boolean(navigator.clipboard);
}

/**
 * The older way works in a frame and without https, and tells at once whether it has worked.
 * @param {string} text
 */
function copiedAtOnce(text) {
  let isFilled = false;
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isFilled = event.clipboardData !== null;
  };
  addEventListener("copy", fill, true);
  const isDone = document.execCommand("copy");
  removeEventListener("copy", fill, true);
  return isDone && isFilled;
}

/**
 * @param {Event} event
 * @param {DataTransfer | null} data
 */
function receive(event, data) {
  const file = data?.files[0];
  const text = data?.getData("text/uri-list") || data?.getData("text/plain");
  if (!file && event.target instanceof Element && event.target.matches("input, textarea")) return;
  event.preventDefault(); // or the browser would leave the page, to show what was dropped
  if (file) take(file);
  else if (text) arrive((arrivals) => arrivals.text(text));
}

/** @param {File} file */
async function take(file) {
  const content = await file
    .slice(0, MOST_BYTES)
    .arrayBuffer()
    .catch(() => null);
  if (content) arrive((arrivals) => arrivals.file(file.name, new Uint8Array(content)));
  else arrive((arrivals) => arrivals.unreadable_file(file.name));
}
