// Passes the page's events to input.py.

import { isField } from "./outline.js";

const WHEEL_CLICK = 100; // pixels

/**
 * @typedef {object} Input
 * @property {(kind: string, x: number, y: number, finger: number, shift: boolean) => boolean} point
 * @property {(finger: number) => void} cancel
 * @property {(key: string, code: string, ctrl: boolean, shift: boolean, repeated: boolean) => string} key
 * @property {(text: string) => void} edit
 * @property {(caret: number) => void} put_caret
 * @property {(key: number) => void} focus
 * @property {(key: number) => void} activate
 * @property {(key: number, offset: number) => void} scroll
 * @property {() => boolean} takes_wheel
 * @property {(clicks: number) => void} wheel
 * @property {(kind: string) => void} notice
 *
 * @typedef {import("./frames.js").Frames} Frames
 * @typedef {ReturnType<typeof import("./outline.js").outlineIn>} Outline
 */

/** @param {PointerEvent} event */
function fingerOf({ pointerType, pointerId }) {
  return pointerType === "touch" ? pointerId + 0.5 : 0;
}

/**
 * @param {HTMLElement} holder of the outline
 * @param {Outline} outline
 * @param {Frames} frames
 * @param {boolean} usesFingers each on its own, as the exhibit does
 */
export function listenToPointers(holder, outline, { now, soon }, usesFingers) {
  /** @type {Set<number>} */
  const down = new Set();
  let holdsStill = false;
  let hasJustReleased = false;
  let wheeled = 0;

  /**
   * @param {string} kind
   * @param {PointerEvent} event
   * @returns {(input: Input) => boolean}
   */
  function pointing(kind, event) {
    const { clientX, clientY, shiftKey } = event;
    const [x, y] = [clientX * devicePixelRatio, clientY * devicePixelRatio];
    return (input) => input.point(kind, x, y, fingerOf(event), shiftKey);
  }

  holder.addEventListener("pointerdown", (event) => {
    const { target, pointerId } = event;
    if (event.button !== 0 || !(event.isPrimary || usesFingers)) return;
    if (!(target instanceof HTMLElement) || isField(target)) return;
    // A screen reader's click has no pointer to capture, and is taken as a click below.
    try {
      holder.setPointerCapture(pointerId);
    } catch {}
    if (!holder.hasPointerCapture(pointerId)) return;
    down.add(pointerId);
    outline.focus(target.closest("[tabindex]") ?? holder);
    holdsStill = now(pointing("down", event)) ?? false;
  });
  holder.addEventListener("pointermove", (event) => {
    if (down.has(event.pointerId) || event.pointerType !== "touch") {
      soon(`move ${event.pointerId}`, pointing("move", event));
    }
  });
  holder.addEventListener("pointerup", (event) => {
    if (!down.delete(event.pointerId)) return;
    hasJustReleased = true;
    setTimeout(() => {
      hasJustReleased = false;
    });
    now(pointing("up", event));
  });
  holder.addEventListener("pointercancel", (event) => {
    if (down.delete(event.pointerId)) now((input) => input.cancel(fingerOf(event)));
  });
  holder.addEventListener("pointerleave", () => {
    soon("leave", (input) => input.notice("pointer left"));
  });
  holder.addEventListener(
    "touchstart",
    (event) => {
      if (holdsStill && down.size) event.preventDefault();
      // The tap has had its effect by then, and its mouse events would land on whatever is there
      // now. The element itself listens, since the tap may have taken it out of the page.
      if (isField(event.target)) return;
      event.target?.addEventListener("touchend", (end) => end.cancelable && end.preventDefault(), {
        once: true,
      });
    },
    { passive: false },
  );
  // The first click in a field of one line selects all of it, as on the desktop.
  holder.addEventListener("mousedown", (event) => {
    const field = isField(event.target) ? event.target : null;
    if (field === document.activeElement || field instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    if (field && !field.readOnly) field.focus({ preventScroll: true });
  });
  holder.addEventListener("click", (event) => {
    if (hasJustReleased || isField(event.target)) return;
    now((input) => input.activate(outline.keyOf(event)));
  });
  holder.addEventListener("contextmenu", (event) => {
    if (usesFingers || down.size) event.preventDefault();
  });
  holder.addEventListener(
    "wheel",
    (event) => {
      if (event.ctrlKey || !now((input) => input.takes_wheel())) return;
      event.preventDefault();
      wheeled += Math.max(-1, Math.min(event.deltaY / WHEEL_CLICK, 1));
      const clicks = Math.trunc(wheeled);
      wheeled -= clicks;
      if (clicks) now((input) => input.wheel(clicks));
    },
    { passive: false },
  );
  holder.addEventListener(
    "scroll",
    (event) => {
      const [key, area] = [outline.keyOf(event), /** @type {Element} */ (event.target)];
      soon(`scroll ${key}`, (input) => {
        const offset = outline.offsetOf(area);
        if (offset !== null) input.scroll(key, offset);
      });
    },
    { capture: true },
  );
}

/**
 * @param {HTMLElement} holder of the outline
 * @param {HTMLElement} end an element after it
 * @param {Outline} outline
 * @param {Frames} frames
 */
export function listenToKeys(holder, end, outline, { now, soon }) {
  document.addEventListener("keydown", (event) => {
    const { key, code, shiftKey, repeat, target } = event;
    const isOurs = target === document.body || holder.contains(/** @type {Node} */ (target));
    if (!key || !isOurs || event.altKey || event.isComposing) return;
    const outcome = now((input) => {
      // A screen reader on a touch screen moves a slider without giving it the focus.
      if (target !== document.activeElement) input.focus(outline.keyOf(event));
      return input.key(key, code, event.ctrlKey || event.metaKey, shiftKey, repeat);
    });
    if (outcome === "used") event.preventDefault();
    if (outcome === "leaves") {
      // The browser moves on from this edge. Chromium would go round if it were no stop for Tab.
      const edge = shiftKey ? holder : end;
      edge.tabIndex = 0;
      edge.addEventListener("blur", () => edge.setAttribute("tabindex", "-1"), { once: true });
      outline.focus(edge);
    }
  });
  holder.addEventListener("input", ({ target }) => {
    if (isField(target)) now((input) => input.edit(target.value));
  });
  document.addEventListener("selectionchange", () => {
    const box = document.activeElement;
    if (!(box instanceof HTMLTextAreaElement)) return;
    const before = [...box.value.slice(0, box.selectionEnd)];
    soon("caret", (input) => input.put_caret(before.length));
  });
  holder.addEventListener("focusin", (event) => {
    if (!outline.isMovingFocus()) now((input) => input.focus(outline.keyOf(event)));
  });
  // A tablet's keyboard has been put away, or the user has gone on in a course page.
  holder.addEventListener("focusout", () => {
    if (outline.isMovingFocus()) return;
    soon("blur", (input) => {
      if (!holder.contains(document.activeElement)) input.focus(0);
    });
  });
  addEventListener("blur", () => soon("away", (input) => input.notice("focus lost")));
}
