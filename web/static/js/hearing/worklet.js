// Runs beside the audio: turns the microphone's samples into stretches of 16 kHz, 16-bit little-endian sound.

/** What a worklet has in place of a window. */
const { AudioWorkletProcessor, registerProcessor, sampleRate } = /** @type {any} */ (globalThis);

const RATE = 16_000;
const STRETCH = RATE / 8; // samples

class Stretches extends AudioWorkletProcessor {
  stretch = new DataView(new ArrayBuffer(2 * STRETCH));
  filled = 0;
  previous = 0;
  due = 0; // where the next sample lies, between the previous one that came in (0) and the current (1)

  /** @param {Float32Array[][]} inputs */
  process([[samples]]) {
    for (const sample of samples ?? []) {
      for (; this.due < 1; this.due += sampleRate / RATE) this.add(this.previous + this.due * (sample - this.previous));
      [this.previous, this.due] = [sample, this.due - 1];
    }
    return true;
  }

  /** @param {number} level */
  add(level) {
    this.stretch.setInt16(2 * this.filled++, Math.round(32767 * Math.max(-1, Math.min(1, level))), true);
    if (this.filled < STRETCH) return;
    this.port.postMessage(this.stretch.buffer); // as a copy
    this.filled = 0;
  }
}

registerProcessor("stretches", Stretches);
