// The voice, and the tunes, which are synthesised so that nothing has to be loaded.

/** Pitches in hertz, one a beat. @type {Record<string, number[]>} */
const TUNES = {
  ready: [880, 1320],
  bid: [520],
  good: [523, 659, 784],
  bad: [311, 262, 196],
  over: [523, 659, 784, 1047, 784, 1047],
  question: [440, 660],
  refused: [185, 185],
  "real-21": [523, 784, 1047, 1319, 1568],
  had: [660],
  boldest: [392, 523, 494, 659],
  social: [1568, 1760, 1568, 1760],
  reverse: [784, 587, 440, 587, 784],
  "last-life": [147, 131, 0, 147, 131],
  "knock-out": [392, 370, 349, 330, 165],
};
const BEAT = 0.11; // seconds
const SLOWEST = 250; // milliseconds a letter

/** @type {AudioContext | undefined} */
let audio;
/** @type {GainNode | null} */
let speaker = null;
let [tunesEnd, speechEnd] = [0, 0]; // the latter at the latest, since a browser can forget to end an utterance

export function isSounding() {
  const [now, voice] = [performance.now(), window.speechSynthesis];
  return now < tunesEnd || (now < speechEnd && (voice.speaking || voice.pending));
}

/** @param {string} words @param {string} lang */
export function speak(words, lang) {
  if (!window.speechSynthesis) return;
  speechEnd = Math.max(speechEnd, performance.now() + 2000) + SLOWEST * words.length;
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang }));
}

/** Must run inside a tap: iOS allows no sound before one. */
export function startSounds() {
  if (!audio) for (const tap of ["click", "touchend", "keydown"]) addEventListener(tap, wake, { capture: true });
  useAudioFor("playback");
  audio ??= new AudioContext();
  wake();
}

/** Else an iPad's silent mode mutes the tunes. A microphone's need goes first. @param {string} type */
export function useAudioFor(type) {
  const { audioSession: session } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (session && session.type !== "play-and-record") session.type = type;
}

/** After the screen was locked, Safari leaves the sound "interrupted" until a tap resumes it. */
function wake() {
  if (audio?.state !== "running") audio?.resume();
}

export function stopSounds() {
  window.speechSynthesis?.cancel();
  speaker?.disconnect();
  speaker = null;
}

/** One after the other. @param {string[]} tunes */
export function play(...tunes) {
  const pitches = tunes.flatMap((tune) => [...TUNES[tune], 0]);
  pitches.forEach((pitch, index) => pitch && tone(pitch, index * BEAT, 2 * BEAT, 0.25));
}

/** @param {number} seconds */
export function drumroll(seconds) {
  for (let at = 0; at < seconds - 0.1; at += 0.055) tone(95 + 50 * at, at, 0.06, 0.1 + 0.25 * at);
}

/** @param {number} pitch @param {number} delay @param {number} length @param {number} volume */
function tone(pitch, delay, length, volume) {
  if (!audio || (audio.state !== "running" && audio.currentTime > 0)) return; // or they would pile up meanwhile
  if (!speaker) (speaker = new GainNode(audio)).connect(audio.destination);
  const start = audio.currentTime + delay;
  tunesEnd = Math.max(tunesEnd, performance.now() + 1000 * (delay + length));
  const wave = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(volume, start);
  fade.gain.exponentialRampToValueAtTime(0.001, start + length);
  wave.connect(fade).connect(speaker);
  wave.start(start);
  wave.stop(start + length);
}
