// Keeps a transparent element for each part that outline.py lists, for screen readers, for typing
// and for the browser's own scrolling.

/**
 * @typedef {object} Part
 * @property {number[]} box in layout units, from the page's corner
 * @property {number} [key] of a widget or a group
 * @property {string} [role]
 * @property {string} [text]
 * @property {Record<string, string | number | boolean | null>} [attributes]
 * @property {Field} [field]
 * @property {number[]} [scroll] its offset, and the height of all that it holds
 * @property {Part[]} [parts]
 *
 * @typedef {object} Field
 * @property {string} text
 * @property {boolean} selects all of a line, or in a box of several lines, the place of `caret`
 * @property {number} caret in code points
 * @property {boolean} isEdited
 * @property {boolean} isWords
 * @property {number} size
 * @property {number} lineHeight 0 unless it has several lines
 */

/**
 * @param {unknown} target
 * @returns {target is HTMLInputElement | HTMLTextAreaElement}
 */
export function isField(target) {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

/** @param {HTMLElement} holder */
export function outlineIn(holder) {
  /** @type {WeakMap<Element, Part>} */
  const shown = new WeakMap();
  /** @type {WeakMap<Element, number>} the scroll position that Python knows of */
  const scrolled = new WeakMap();
  /** @type {Map<number, HTMLElement>} */
  let byKey = new Map();
  /** @type {HTMLElement[]} */
  let newHeadings = [];
  /** @type {(() => void)[]} */
  let afterward = [];
  /** @type {number | null} */
  let focusedKey = null;
  let unit = 1;
  let isMovingFocus = false;

  /**
   * An element that stays is not moved, since moving it would cost it the focus.
   * @param {Element} parent
   * @param {Part[]} parts
   * @param {number} left
   * @param {number} top
   */
  function fill(parent, parts, left, top) {
    const spare = /** @type {HTMLElement[]} */ ([...parent.children]);
    const elements = parts.map((part) => {
      const at = spare.findIndex((element) => isAlike(shown.get(element), part));
      return at < 0 ? create(part) : spare.splice(at, 1)[0];
    });
    for (const element of spare) element.remove();
    let next = parent.firstElementChild;
    elements.forEach((element, index) => {
      if (element === next) next = next.nextElementSibling;
      else parent.insertBefore(element, next);
      update(element, parts[index], left, top);
    });
  }

  /** @param {Part} part */
  function create(part) {
    const hasLines = part.field?.lineHeight;
    const element = document.createElement(hasLines ? "textarea" : part.field ? "input" : "div");
    if (part.field) {
      const enterKeyHint = hasLines ? "enter" : "done";
      Object.assign(element, { autocomplete: "off", spellcheck: false, enterKeyHint });
      element.autocapitalize = part.field.isWords ? "sentences" : "off";
      element.classList.toggle("number", !part.field.isWords);
    } else if (part.role) {
      element.setAttribute("role", part.role);
    }
    if (part.scroll) {
      element.className = "scrolls";
      element.append(document.createElement("div"));
    }
    return element;
  }

  /**
   * @param {HTMLElement} element
   * @param {Part} part
   * @param {number} left
   * @param {number} top
   */
  function update(element, part, left, top) {
    const old = shown.get(element);
    const [x, y, width, height] = part.box;
    shown.set(element, part);
    if (part.key) byKey.set(part.key, element);
    const sides = [x - left, y - top, width, height].map((side) => (side * unit).toFixed(1));
    if (element.dataset.box !== `${sides}`) {
      element.dataset.box = `${sides}`;
      const [left, top, width, height] = sides.map((side) => `${side}px`);
      Object.assign(element.style, { left, top, width, height });
    }
    for (const name in { ...old?.attributes, ...part.attributes }) {
      const value = part.attributes?.[name] ?? null;
      if (value === (old?.attributes?.[name] ?? null)) continue;
      if (value === null) element.removeAttribute(name);
      else element.setAttribute(name, `${value}`);
    }
    if (part.field && isField(element)) {
      const { text, selects, caret, isEdited, size, lineHeight } = part.field;
      element.classList.toggle("edited", isEdited);
      element.style.setProperty("--size", `${size * unit}px`);
      if (element.value !== text) element.value = text;
      element.style.setProperty("--unit", `${unit}px`);
      if (lineHeight) element.style.lineHeight = `${lineHeight / size}`;
      const end = lineHeight ? [...text].slice(0, caret).join("").length : text.length;
      if (selects) afterward.push(() => element.setSelectionRange(lineHeight ? end : 0, end));
    } else if (part.scroll) {
      const [offset, whole] = part.scroll;
      const content = /** @type {HTMLElement} */ (element.firstElementChild);
      content.style.height = `${whole * unit}px`;
      fill(content, part.parts ?? [], x, y - offset);
      // Setting it needlessly would stop a flick.
      if (Math.abs((scrolled.get(element) ?? 0) - offset * unit) > 1) {
        afterward.push(() => {
          element.scrollTop = offset * unit;
          scrolled.set(element, element.scrollTop);
        });
      }
    } else if (part.text === undefined) {
      fill(element, part.parts ?? [], x, y);
    } else if (part.text !== old?.text) {
      element.textContent = part.text;
      if (part.role === "heading") newHeadings.push(element);
    }
  }

  /**
   * Python is not told of it.
   * @param {HTMLElement} element
   */
  function focus(element) {
    isMovingFocus = true;
    if (!element.hasAttribute("tabindex")) element.tabIndex = -1;
    element.focus({ preventScroll: true });
    isMovingFocus = false;
  }

  return {
    focus,
    isMovingFocus: () => isMovingFocus,

    /** @param {string} json */
    show(json) {
      /** @type {Part & {unit: number, focus: number | null}} */
      const whole = JSON.parse(json);
      const active = document.activeElement;
      const hadFocus = focusedKey === null ? undefined : byKey.get(focusedKey);
      [unit, focusedKey] = [whole.unit, whole.focus];
      [byKey, newHeadings, afterward] = [new Map(), [], []];
      isMovingFocus = true;
      fill(holder, whole.parts ?? [], 0, 0);
      isMovingFocus = false;
      const wanted = focusedKey === null ? undefined : byKey.get(focusedKey);
      // A course page around the lab keeps the focus until the user brings it here.
      if (document.hasFocus()) {
        if (wanted) {
          if (wanted !== document.activeElement) focus(wanted);
        } else if (!active?.isConnected) {
          // A page's own title comes after the lab's name.
          const titles = newHeadings.filter((each) => each.getAttribute("aria-level") === "1");
          focus(titles.at(-1) ?? newHeadings[0] ?? holder);
        } else if (active === hadFocus && !hadFocus.hasAttribute("aria-disabled")) {
          focus(holder);
        }
      }
      for (const step of afterward) step();
    },

    /**
     * The key of the widget that an event happened in, or 0.
     * @param {Event} event
     */
    keyOf({ target }) {
      const widget = target instanceof Element && target.closest("[tabindex]");
      return (widget && shown.get(widget)?.key) || 0;
    },

    /**
     * How far an area has been scrolled, in layout units, if that is news to Python.
     * @param {Element} area
     */
    offsetOf(area) {
      if (!shown.get(area)?.scroll || scrolled.get(area) === area.scrollTop) return null;
      scrolled.set(area, area.scrollTop);
      return area.scrollTop / unit;
    },
  };
}

/**
 * @param {Part | undefined} old
 * @param {Part} part
 */
function isAlike(old, part) {
  return (
    old !== undefined &&
    old.key === part.key &&
    old.role === part.role &&
    (old.text === undefined) === (part.text === undefined)
  );
}
