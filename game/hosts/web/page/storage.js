// Keeps a folder of Python's files in localStorage, with one key for each file.
//
// A write to localStorage is done when the call returns, so work that is written as a tab closes
// is kept, and a full store is an error that Python sees. IndexedDB promises neither.

const PREFIX = "collision-lab:";
const NAME = /^[^./][^/]*(\/[^./][^/]*)*$/;
const ENOSPC = 51; // as Emscripten numbers it

/**
 * Fills `folder` from the store, and keeps the two alike from then on. Python puts each file in
 * its place by renaming it, so only renaming and removing need watching.
 * @param {any} FS Emscripten's file system
 * @param {string} folder
 * @returns {boolean} false if the browser refuses storage, so that the folder is in memory only
 */
export function keepInStorage(FS, folder) {
  FS.mkdirTree(folder);
  const store = usableStore();
  if (!store) return false;
  const { rename, unlink } = FS;
  /** @type {Map<string, string>} each key's value, as the folder has it */
  const known = new Map();

  /** @param {string} path */
  const keyOf = (path) => {
    const name = path.slice(folder.length + 1);
    return path.startsWith(`${folder}/`) && NAME.test(name) ? PREFIX + name : null;
  };

  /**
   * Python knows by a file's time, size and number whether it has changed, even after a reload.
   * @param {string} path
   * @param {number} time
   */
  const stamp = (path, time) => {
    FS.utime(path, time, time);
    FS.lookupPath(path).node.id = 0;
  };

  FS.rename = (/** @type {string} */ from, /** @type {string} */ to) => {
    const key = keyOf(to);
    if (!key) return rename(from, to);
    const time = Math.max(Date.now(), timeIn(known.get(key) ?? "") + 1);
    const value = `${time}\n${new TextDecoder().decode(FS.readFile(from))}`;
    try {
      store.setItem(key, value);
    } catch {
      throw new FS.ErrnoError(ENOSPC);
    }
    known.set(key, value);
    rename(from, to);
    stamp(to, time);
    forget(from);
  };

  FS.unlink = (/** @type {string} */ path) => {
    unlink(path);
    forget(path);
  };

  /** @param {string} path */
  const forget = (path) => {
    const key = keyOf(path);
    if (key && known.delete(key)) store.removeItem(key);
  };

  const takeChanges = () => {
    for (const key of new Set([...known.keys(), ...Object.keys(store)])) {
      const path = `${folder}/${key.slice(PREFIX.length)}`;
      const value = keyOf(path) === key ? store.getItem(key) : null;
      if (value === (known.get(key) ?? null)) continue;
      try {
        if (value === null) {
          known.delete(key);
          unlink(path);
        } else {
          FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
          FS.writeFile(path, value.slice(value.indexOf("\n") + 1));
          stamp(path, timeIn(value));
          known.set(key, value);
        }
      } catch {
        // A key that can be no file is not one of the lab's, and is left alone.
      }
    }
  };

  takeChanges();
  // A tab that was frozen in the background has missed its storage events.
  for (const kind of ["storage", "focus", "pageshow"]) addEventListener(kind, takeChanges);
  return true;
}

/** @param {string} value a line with the file's time in milliseconds, and then its text */
function timeIn(value) {
  return Number(/^\d{1,13}(?=\n)/.exec(value)?.[0] ?? 0);
}

/** A store that is merely full is usable, since the user can make room in it. */
function usableStore() {
  try {
    if (localStorage.length === 0) {
      localStorage.setItem(PREFIX, "");
      localStorage.removeItem(PREFIX);
    }
    return localStorage;
  } catch {
    return null;
  }
}
