// The clipboard, and the browser's own means of taking and giving files.

/** @param {string} text */
export function copy(text) {
  navigator.clipboard?.writeText(text);
  return Boolean(navigator.clipboard);
}
