// The caller's voice and the sounds, which are synthesised so that nothing has to be loaded.

import { costSentence, isGood, spoken, valueOf, whySentence, winnerSentence } from "./phrases.js";
import { state, update } from "./state.js";
import { language, t } from "./words.js";

const TUNES = {
  ready: [880, 1320],
  bid: [520],
  good: [523, 659, 784],
  bad: [311, 262, 196],
  over: [523, 659, 784, 1047, 784, 1047],
};
const BEAT = 0.11; // seconds
let audio, speaker;

/** Must run inside a tap: iOS allows neither sound nor speech before one. */
export function toggleSound() {
  hush();
  update({ sound: !state.sound });
  if (!state.sound) return;
  audio ??= new AudioContext();
  audio.resume();
  play("ready");
  say(t("call.on"));
}

export function hush() {
  if (!audio) return;
  window.speechSynthesis?.cancel();
  speaker?.disconnect();
  speaker = null;
}

const CALLS = {
  ready: () => play("ready"),
  bid: callBid,
  roll: ({ turn, dice, rules }) => callRoll({ player: turn, roll: valueOf(dice) }, rules),
  result: ({ results, rules }) => callRoll(results.at(-1), rules),
  verdict: callVerdict,
  overruled: callVerdict,
  over: () => play("over"),
};

/** `event` is what news() found. */
export function call(event, view) {
  if (!state.sound) return;
  CALLS[event](view);
  if (view.over) say(winnerSentence(view));
}

function callBid({ bid, claim, rules }) {
  const words = t(claim.passed ? "call.pass" : "call.bid", { name: claim.player, value: spoken(bid, rules) });
  play("bid");
  say(words, claim.effect && t(`effect.${claim.effect}`, { name: claim.player }));
}

const rollSentence = ({ player, roll }, rules) => t("call.roll", { name: player, value: spoken(roll, rules) });

function callRoll(result, rules) {
  play("bid");
  say(rollSentence(result, rules));
}

function callVerdict({ verdict, rules, over }) {
  const lastTurn = verdict.results.at(-1);
  play(over ? "over" : isGood(verdict) ? "good" : "bad");
  if (lastTurn) say(rollSentence(lastTurn, rules), whySentence(verdict, rules), costSentence(verdict, rules));
  else
    say(
      verdict.roll && `${spoken(verdict.roll, rules)}.`,
      `${t(`stamp.${verdict.why}`)}!`,
      costSentence(verdict, rules),
    );
}

export function drumroll(seconds) {
  for (let at = 0; state.sound && at < seconds - 0.1; at += 0.055) tone(95 + 50 * at, at, 0.06, 0.1 + 0.25 * at);
}

function say(...sentences) {
  if (!window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(sentences.filter(Boolean).join(" "));
  utterance.lang = language();
  speechSynthesis.speak(utterance);
}

function play(tune) {
  TUNES[tune].forEach((pitch, index) => tone(pitch, index * BEAT, 2 * BEAT, 0.25));
}

function tone(pitch, delay, length, volume) {
  if (!speaker) (speaker = new GainNode(audio)).connect(audio.destination);
  const start = audio.currentTime + delay;
  const wave = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(volume, start);
  fade.gain.exponentialRampToValueAtTime(0.001, start + length);
  wave.connect(fade).connect(speaker);
  wave.start(start);
  wave.stop(start + length);
}
