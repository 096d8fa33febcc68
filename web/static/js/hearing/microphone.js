// Sends this device's microphone to the table. Nothing is kept, and nothing that the page itself sounds is sent.

import { request } from "../api.js";
import { isSounding, useAudioFor } from "../sounds.js";
import { language } from "../words.js";

/** @import { Refusal } from "../page-types.js" */

/**
 * @typedef {object} Line
 * @property {boolean} trial
 * @property {AbortSignal} signal turns it off
 * @property {(bids: (number | null)[]) => void} onHeard
 * @property {(refusal: Refusal) => void} onRefused
 * @property {() => void} onLost the microphone was unplugged, or taken away
 */

// In stretches of an eighth of a second
const A_POST = 4; // the most that the table takes at once
const WAITING = 16; // on a slow network, older ones are dropped
const ECHO = 3; // left out after the page's own sound

const HANDOVER = 3000; // milliseconds in which the table lets go of the previous microphone
const HIGHEST = 7200; // hertz; what lies above half the table's rate would fold back into the voice
/** Keeps the microphone on. A whole stretch of silence would make the listener misjudge the room. */
const NOTHING = new ArrayBuffer(2);
/** The listener was measured on untreated sound. */
const RAW = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
const PAGE = crypto.randomUUID();

/** Rejects if the browser gives no microphone. @param {Line} line */
export async function listen(line) {
  const { signal } = line;
  useAudioFor("play-and-record");
  const stream = await navigator.mediaDevices.getUserMedia({ audio: RAW });
  const audio = new AudioContext();
  const close = () => {
    stream.getTracks().forEach((track) => track.stop());
    audio.close();
  };
  if (signal.aborted) return close();
  signal.addEventListener("abort", close);
  stream.getTracks()[0].onended = line.onLost;
  addEventListener("click", () => audio.resume(), { capture: true, signal }); // Safari suspends it with the screen

  await audio.audioWorklet.addModule("/static/js/hearing/worklet.js");
  if (signal.aborted) return;
  const mono = /** @type {const} */ ({ channelCount: 1, channelCountMode: "explicit" });
  const stretches = new AudioWorkletNode(audio, "stretches", mono);
  const lowPass = () => new BiquadFilterNode(audio, { frequency: HIGHEST, Q: -3 });
  stretches.port.onmessage = sender(line);
  audio.createMediaStreamSource(stream).connect(lowPass()).connect(lowPass()).connect(stretches);
  stretches.connect(audio.destination); // it is silent, but only what leads there is sure to run
}

/** One post at a time, so that they arrive in order. @param {Line} line */
function sender({ trial, signal, onHeard, onRefused }) {
  /** @type {ArrayBuffer[]} */
  let waiting = [];
  let [posting, echo] = [false, 0];
  const began = performance.now();

  async function post() {
    posting = true;
    while (waiting.length && !signal.aborted) {
      const path = `/api/sound?language=${language()}&page=${PAGE}${trial ? "&trial" : ""}`;
      const { answer, refusal } = await request(path, new Blob(waiting.splice(0, A_POST)));
      if (signal.aborted) break;
      if (!refusal) onHeard(answer.heard);
      else if (!willPass(refusal)) onRefused(refusal);
    }
    posting = false;
  }

  /** @param {Refusal} refusal */
  const willPass = ({ kind }) =>
    kind === "other-microphone" ? performance.now() - began < HANDOVER : ["unreachable", "too-fast"].includes(kind);

  return (/** @type {MessageEvent<ArrayBuffer>} */ { data }) => {
    echo = isSounding() ? ECHO + 1 : Math.max(0, echo - 1);
    waiting = [...waiting, echo ? NOTHING : data].slice(-WAITING);
    if (!posting) post();
  };
}
