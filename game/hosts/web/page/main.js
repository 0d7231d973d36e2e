// Joins the page to the Python that runs in it. browser.py lists what Python may ask for.

import { painterOn } from "./canvas.js";
import { choose_file, copy, download, listenToArrivals } from "./files.js";
import { framesOf } from "./frames.js";
import { listenToKeys, listenToPointers } from "./input.js";
import { outlineIn } from "./outline.js";
import { sound } from "./sound.js";
import { keepInStorage } from "./storage.js";

const MOST_ANNOUNCEMENTS = 5;
const RESTARTS_AFTER = 1000; // ms

/**
 * @param {{pyimport(name: string): any, FS: any}} pyodide
 * @param {HTMLElement} root
 */
export function start(pyodide, root) {
  const canvas = add("canvas", { "aria-hidden": "true" });
  const holder = add("div", { class: "outline", role: "main", tabindex: "-1" });
  const announcements = add("div", { class: "unseen", role: "log", "aria-live": "polite" });
  const end = add("div", { tabindex: "-1" });
  const outline = outlineIn(holder);
  let wantsFullScreen = false;
  /** @type {Promise<WakeLockSentinel | void> | undefined} */
  let wakeLock;

  const browser = {
    ...painterOn(canvas, resize),
    languages: navigator.languages.join(),
    address: location.href.split("#")[0],
    has_keys: !matchMedia("(pointer: coarse)").matches,
    outline: outline.show,
    sound,
    copy,
    choose_file,
    download,
    keep_in_storage: (/** @type {string} */ folder) => keepInStorage(pyodide.FS, folder),

    /** @param {string} textContent */
    announce(textContent) {
      announcements.append(Object.assign(document.createElement("p"), { textContent }));
      if (announcements.childElementCount > MOST_ANNOUNCEMENTS) announcements.firstChild?.remove();
    },

    /** @param {string[]} values */
    style(...[title, language, cursor, ink, paper]) {
      document.title = title;
      document.documentElement.lang = language;
      Object.assign(root.style, { cursor, color: ink, background: paper });
    },

    /** @param {boolean} isOn */
    async fill_screen(isOn) {
      wantsFullScreen = isOn;
      stayAwake();
      if (isOn === Boolean(document.fullscreenElement)) return;
      try {
        await (isOn ? document.documentElement.requestFullscreen() : document.exitFullscreen());
      } catch (error) {
        now(() => loop.refuse_full_screen(/** @type {Error} */ (error).message));
      }
    },

    /** @param {string} query */
    parameters: (query) => JSON.stringify(Object.fromEntries(new URLSearchParams(query))),

    leave_exhibit() {
      location.hash = "";
    },
  };

  const python = pyodide.pyimport("collision_lab.game.hosts.web.loop");
  /** @type {import("./frames.js").Loop} */
  const loop = python.Loop(browser, location.hash, ...fitCanvas());
  const frames = framesOf(loop, fail);
  const { now, soon } = frames;
  const motion = matchMedia("(prefers-reduced-motion: reduce)");

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string>} attributes
   */
  function add(tag, attributes) {
    const element = root.appendChild(document.createElement(tag));
    for (const name in attributes) element.setAttribute(name, attributes[name]);
    return element;
  }

  /** @returns {[number, number, number]} */
  function fitCanvas() {
    const { width, height } = root.getBoundingClientRect();
    canvas.width = Math.max(Math.round(width * devicePixelRatio), 1);
    canvas.height = Math.max(Math.round(height * devicePixelRatio), 1);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    return [canvas.width, canvas.height, devicePixelRatio];
  }

  function resize() {
    soon("resize", () => loop.resize(...fitCanvas()));
  }

  // Moving to another display changes the density, and perhaps nothing else.
  function followDensity() {
    const same = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    same.addEventListener("change", followDensity, { once: true });
    same.addEventListener("change", resize, { once: true });
  }

  /** @param {unknown} error */
  function fail(error) {
    console.error(error);
    if (loop.is_exhibit) setTimeout(() => location.reload(), RESTARTS_AFTER);
    else add("p", { class: "failure", role: "alert" }).textContent = loop.give_up();
  }

  async function stayAwake() {
    const held = wakeLock;
    const isShown = (loop.is_exhibit || wantsFullScreen) && !document.hidden;
    wakeLock = isShown ? navigator.wakeLock?.request().catch(() => {}) : undefined;
    await held?.then((lock) => lock?.release());
  }

  listenToPointers(holder, outline, frames, loop.is_exhibit);
  listenToKeys(holder, end, outline, frames);
  listenToArrivals((tell) => now(() => tell(loop.arrivals)));
  followDensity();
  addEventListener("resize", resize);
  canvas.addEventListener("contextrestored", resize);
  motion.addEventListener("change", () => now(() => loop.reduce_motion(motion.matches)));
  addEventListener("hashchange", () => {
    if (loop.is_exhibit || python.is_exhibit(location.hash)) location.reload();
    else now(() => loop.open(location.hash));
  });
  addEventListener("pagehide", () => now(() => loop.keep()));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) now(() => loop.keep());
    stayAwake();
  });
  document.addEventListener("fullscreenchange", () => {
    now((input) => input.notice(document.fullscreenElement ? "full screen" : "windowed"));
  });
  holder.addEventListener("pointerup", () => {
    if (loop.is_exhibit) browser.fill_screen(true); // which a browser allows only after a touch
  });
  stayAwake();
  now(() => loop.reduce_motion(motion.matches));
}
