// Runs loop.py's frames, and only while there is something to show.

const RESTING_TICK = 500; // ms, often enough to keep unsaved work

/**
 * @typedef {import("./input.js").Input} Input
 *
 * @typedef {object} Loop
 * @property {Input} input
 * @property {import("./files.js").Arrivals} arrivals
 * @property {boolean} is_exhibit
 * @property {() => void} tick
 * @property {(isAtOnce: boolean) => boolean} show
 * @property {(width: number, height: number, density: number) => void} resize
 * @property {(isOn: boolean) => void} reduce_motion
 * @property {(link: string) => void} open
 * @property {(cause: string) => void} refuse_full_screen
 * @property {() => void} keep
 * @property {() => string} give_up
 *
 * @typedef {ReturnType<typeof framesOf>} Frames
 */

/**
 * @param {Loop} loop
 * @param {(error: unknown) => void} fail
 */
export function framesOf(loop, fail) {
  const { input } = loop;
  /** @type {Map<string, (input: Input) => unknown>} */
  const waiting = new Map();
  let isAwake = false;
  let isInFrame = false;
  let hasFailed = false;

  /**
   * @template T
   * @param {(input: Input) => T} [event]
   */
  function frame(event) {
    if (hasFailed) return;
    isInFrame = true;
    try {
      // Time passes first, so that a Play or a Pause takes effect from the moment it is seen.
      loop.tick();
      const earlier = [...waiting.values()];
      waiting.clear();
      for (const each of earlier) each(input);
      const result = event?.(input);
      if (loop.show(event !== undefined)) wake();
      return result;
    } catch (error) {
      hasFailed = true;
      fail(error);
    } finally {
      isInFrame = false;
    }
  }

  function wake() {
    if (isAwake) return;
    isAwake = true;
    requestAnimationFrame(() => {
      isAwake = false;
      frame();
    });
  }

  /**
   * For a stream of events, of which only the latest under each name counts.
   * @param {string} name
   * @param {(input: Input) => unknown} event
   */
  function soon(name, event) {
    waiting.delete(name);
    waiting.set(name, event);
    wake();
  }

  setInterval(() => isAwake || frame(), RESTING_TICK);
  return {
    soon,

    /**
     * At once, since a browser opens a picker or a keyboard only while it handles a gesture.
     * @template T
     * @param {(input: Input) => T} event
     */
    now(event) {
      if (!isInFrame) return frame(event);
      soon(`during ${waiting.size}`, event);
    },
  };
}
