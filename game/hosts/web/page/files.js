// The clipboard, and the browser's own means of taking and giving files. See picker.py.

const MOST_BYTES = 50_000_001; // one more than a file may have, so that Python can refuse it
const MOST_FILES = 20_000; // that arrive together, as in hand_in_folders.py
const MOST_IN_ALL = 200_000_000; // bytes of them, since a page holds them in memory
const READ_AT_ONCE = 100; // files
const CODE = /CLH0[1-9][A-Z2-7]{8}/; // the start of a hand-in's code
const DOWNLOAD_STARTS_WITHIN = 60_000; // ms

/**
 * @typedef {object} Arrivals
 * @property {(name: string, content: Uint8Array) => void} file
 * @property {(paths: string[], contents: (Uint8Array | undefined)[]) => void} files
 * @property {(count: number, bytes: number) => void} too_much
 * @property {(name: string) => void} unreadable_file
 * @property {(text: string) => void} text
 * @property {() => void} refusal_to_copy
 */

/** @type {(tell: (arrivals: Arrivals) => void) => void} */
let arrive;
let copies = 0;
// It names no kinds of file, since a tablet disables the kinds that it does not know.
const picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });

/** @param {typeof arrive} listener */
export function listenToArrivals(listener) {
  arrive = listener;
  picker.addEventListener("change", () => {
    takeFiles([...(picker.files ?? [])]);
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
  const files = [...(data?.files ?? [])];
  const text = data?.getData("text/uri-list") || data?.getData("text/plain");
  const isInField = event.target instanceof Element && event.target.matches("input, textarea");
  // A spreadsheet copies a picture of its cells too, and a field would cut a class's codes short.
  const hasCodes = CODE.test(text ?? "");
  if (!files.length && isInField && !hasCodes) return;
  event.preventDefault(); // or the browser would leave the page, to show what was dropped
  // The entries can be had only during the event.
  const entries = [...(data?.items ?? [])].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.some((entry) => entry.isDirectory)) takeFolders(entries);
  else if (files.length && !(hasCodes && event.type === "paste")) takeFiles(files);
  else if (text) arrive((arrivals) => arrivals.text(text));
}

/** @param {File[]} files */
async function takeFiles(files) {
  const [first] = files;
  if (!first) return;
  if (files.length > 1) return takeSeveral(files.map((file) => [file.name, file]));
  const content = await contentOf(first);
  if (content) arrive((arrivals) => arrivals.file(first.name, content));
  else arrive((arrivals) => arrivals.unreadable_file(first.name));
}

/** @param {FileSystemEntry[]} entries It grows by what each folder holds. */
async function takeFolders(entries) {
  /** @type {Promise<[string, File | null]>[]} */
  const files = [];
  for (const entry of entries) {
    if (files.length > MOST_FILES || entries.length > 2 * MOST_FILES) return refuse();
    if (entry.isFile) {
      const path = entry.fullPath;
      const file = new Promise(/** @type {FileSystemFileEntry} */ (entry).file.bind(entry));
      files.push(file.catch(() => null).then((each) => [path, each]));
      continue;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    // A reader gives some of the entries at a time, and then none.
    while (entries.length <= 2 * MOST_FILES) {
      const some = await new Promise(reader.readEntries.bind(reader)).catch(() => null);
      if (!some) files.push(Promise.resolve([entry.fullPath, null]));
      if (!some?.length) break;
      entries.push(...some);
    }
  }
  takeSeveral(await Promise.all(files));
}

/** @param {[string, File | null][]} files Each with its path. */
async function takeSeveral(files) {
  const size = files.reduce((sum, [, file]) => sum + Math.min(file?.size ?? 0, MOST_BYTES), 0);
  if (files.length > MOST_FILES || size > MOST_IN_ALL) return refuse();
  /** @type {(Uint8Array | undefined)[]} */
  const contents = [];
  for (let start = 0; start < files.length; start += READ_AT_ONCE) {
    const some = files.slice(start, start + READ_AT_ONCE);
    contents.push(...(await Promise.all(some.map(([, file]) => contentOf(file)))));
  }
  const paths = files.map(([path]) => path);
  arrive((arrivals) => arrivals.files(paths, contents));
}

function refuse() {
  arrive((arrivals) => arrivals.too_much(MOST_FILES, MOST_IN_ALL));
}

/** @param {File | null} file */
async function contentOf(file) {
  const content = await file
    ?.slice(0, MOST_BYTES)
    .arrayBuffer()
    .catch(() => undefined);
  return content && new Uint8Array(content);
}
