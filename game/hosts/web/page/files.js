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

/** @typedef {any} Entry A FileSystemEntry, or a FileSystemHandle, which has a `kind`. */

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
  const items = [...(data?.items ?? [])].filter((item) => item.kind === "file");
  if (items.some((item) => item.webkitGetAsEntry()?.isDirectory)) takeFolders(items);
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

/** @param {DataTransferItem[]} items They can be read only during their event. */
async function takeFolders(items) {
  const tops = items.map((item) => {
    // Chromium lists no entries for a page that was opened from disk. Only it has handles.
    const handle = location.protocol === "file:" && Object(item).getAsFileSystemHandle?.();
    return handle ? handle.catch(() => null) : item.webkitGetAsEntry();
  });
  /** @type {[string, Entry][]} */
  const entries = (await Promise.all(tops)).flatMap((top) => (top ? [[top.name, top]] : []));
  /** @type {Promise<[string, File | null]>[]} */
  const files = [];
  for (const [path, entry] of entries) {
    if (entry.isFile || entry.kind === "file") {
      const file = entry.kind ? entry.getFile() : new Promise(entry.file.bind(entry));
      files.push(file.catch(() => null).then((/** @type {File | null} */ each) => [path, each]));
      continue;
    }
    try {
      for await (const inner of entry.values?.() ?? entriesIn(entry)) {
        if (entries.push([`${path}/${inner.name}`, inner]) > 2 * MOST_FILES) return refuse();
      }
    } catch {
      files.push(Promise.resolve([`${path}/…`, null]));
    }
  }
  takeSeveral(await Promise.all(files));
}

/**
 * A reader gives some of them at a time, and then none.
 * @param {FileSystemDirectoryEntry} folder
 */
async function* entriesIn(folder) {
  const reader = folder.createReader();
  const next = () => new Promise(reader.readEntries.bind(reader));
  for (let some = await next(); some.length; some = await next()) yield* some;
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
