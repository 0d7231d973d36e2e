// Plays the clicks that Python synthesizes.

const STAYS_OPEN = 20_000; // ms, since an open device costs power even in silence

/** @type {AudioContext | undefined} */
let speaker;
let closing = 0;

/**
 * @param {{toJs(): Int16Array}} samples
 * @param {number} rate
 * @param {number} loudness
 */
export function sound(samples, rate, loudness) {
  if (!globalThis.AudioContext) return;
  speaker ??= new AudioContext();
  const wave = Float32Array.from(samples.toJs(), (sample) => (loudness * sample) / 2 ** 15);
  // A click that had to wait for the browser's leave would come at the wrong moment.
  if (wave.length && speaker.state === "running") {
    const buffer = new AudioBuffer({ length: wave.length, sampleRate: rate });
    buffer.copyToChannel(wave, 0);
    const source = new AudioBufferSourceNode(speaker, { buffer });
    source.connect(speaker.destination);
    source.start();
  }
  speaker.resume().catch(() => {});
  clearTimeout(closing);
  closing = window.setTimeout(() => speaker?.suspend(), STAYS_OPEN);
}
