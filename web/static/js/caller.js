// The caller's voice: enough to play by without looking at the page.

import { toast } from "./api.js";
import {
  askedAbout,
  askedFor,
  cameraAdvice,
  choiceSentence,
  costSentence,
  effectSentence,
  hadSentence,
  isGood,
  questionSentence,
  refusalSentence,
  spoken,
  valueOf,
  whySentence,
  winnerSentence,
} from "./phrases.js";
import { isNewReveal } from "./news.js";
import { play, speak, startSounds, stopSounds } from "./sounds.js";
import { inPlay, isPi, state, update } from "./state.js";
import { language, listed, t } from "./words.js";

const LIFT_GRACE = 1500; // milliseconds: a lid that comes off is mostly followed by LIFT

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
let asked = []; // the turns whose question has been called, for as long as they are in the strip

/** Must run inside a tap: iOS allows neither sound nor speech before one. */
export function toggleSound() {
  hush();
  update({ sound: !state.sound });
  if (!state.sound) return;
  startSounds();
  play("ready");
  say(t("call.on"));
  if (isOverheard()) toast(t("microphone.overheard"));
}

export function hush() {
  if (state.sound) stopSounds();
}

// Each gives a tune, and then the sentences.
const CALLS = {
  ready: () => ["ready"],
  bid: callBid,
  corrected: callCorrection,
  roll: ({ turn, dice, rules }) => callRoll({ player: turn, roll: valueOf(dice) }, rules),
  result: ({ results, rules }) => callRoll(results.at(-1), rules),
  verdict: callVerdict,
  over: () => ["over"],
};

/** `event` is what news() found, if anything. */
export function call(event, moments, before, view) {
  asked = asked.filter((entry) => view.game === before.game && view.turns.some((turn) => turn.entry === entry));
  if (!state.sound || document.hidden) return;
  const [tune, ...sentences] = event ? CALLS[event](view) : [];
  const cheers = moments.map(({ kind }) => kind);
  play(...(tune === "over" ? [...cheers, tune] : cheers.length ? cheers : tune ? [tune] : []));
  const fates = moments.filter(({ kind }) => !view.over && ["last-life", "knock-out"].includes(kind));
  say(...sentences, ...fates.map(({ kind, name }) => t(`moment.${kind}`, { name })));
  if (event === "verdict" && isNewReveal(before, view)) say(callBoldest(view));
  say(view.over ? event && winnerSentence(view) : callTurn(before, view));
  const low = view.heard?.too_low;
  if (low && low !== before.heard?.too_low) say(t("heard.too-low", { value: spoken(low, view.rules) }));
  callQuestion(before, view);
  callButtons(before, view);
  callCamera(before, view);
}

function callCamera(before, view) {
  const isOut = ({ camera }) => ["missing", "stalled", "frozen"].includes(camera);
  if (!inPlay(view) || isOut(before) === isOut(view)) return;
  if (isOut(view)) say(`${t(`camera.${view.camera}.name`)}.`, cameraAdvice(view));
  else if (!view.camera) say(t("call.camera-back"));
}

function callBid({ bid, claim, rules }) {
  const words = t(claim.passed ? "call.pass" : "call.bid", { name: claim.player, value: spoken(bid, rules) });
  return ["bid", words, claim.effect && effectSentence(claim, rules)];
}

function callCorrection({ last, turns, claim, bid, rules }) {
  const name = turns.findLast((turn) => turn.bid === last.value)?.player;
  const words = name && t("call.corrected", { name, value: spoken(last.value, rules) });
  return ["bid", words, bid === last.value && claim.effect && effectSentence(claim, rules)];
}

const rollSentence = ({ player, roll }, rules) => t("call.roll", { name: player, value: spoken(roll, rules) });
const callRoll = (result, rules) => ["bid", rollSentence(result, rules)];

function callVerdict({ verdict, rules, over }) {
  const lastTurn = verdict.results.at(-1);
  const story = lastTurn
    ? [rollSentence(lastTurn, rules), whySentence(verdict, rules)]
    : [verdict.roll && `${spoken(verdict.roll, rules)}.`, `${t(`stamp.${verdict.why}`)}!`];
  return [over ? "over" : isGood(verdict) ? "good" : "bad", ...story, costSentence(verdict, rules)];
}

function callBoldest({ verdict: { reveal, boldest }, rules }) {
  return boldest !== null && `${hadSentence(reveal[boldest], rules, spoken)}.`;
}

function callTurn(before, view) {
  const whose = ({ decide, turn }) => (decide ? [decide.entry] : turn); // rolls behind a lift don't ask it again
  const position = (one) => [one.game, one.round, whose(one), one.roll_off, one.asking, one.shake_for, one.believed];
  if (same(position(before), position(view))) return null;
  if (view.speaker && view.listens && view.microphone === "on") return null; // it would talk over the bid
  const value = view.dice && spoken(valueOf(view.dice), view.rules);
  if (view.asking) return t(`call.${askedFor(view)}`, { bidder: askedAbout(view), value });
  if (view.speaker) return null; // they have just rolled
  const needsHands = isPi(view, view.turn) && !view.pi_moves.includes("lift") && !view.rolls;
  const tie = view.roll_off > before.roll_off && t("board.tied", { names: listed(view.tied) });
  const forPi = view.shake_for && t("call.shake-for", { name: view.shake_for });
  return [tie, forPi, t(needsHands ? "call.shake" : "call.turn", { name: view.turn })].filter(Boolean).join(" ");
}

function callQuestion(before, { question }) {
  const ask = () => {
    if (!state.sound || state.view.question?.kind !== question.kind) return;
    play("question");
    say(questionSentence(state.view));
  };
  if (question?.kind === "was-lift") {
    if (before.question?.kind !== "was-lift") setTimeout(ask, LIFT_GRACE);
  } else if (question && !asked.includes(question.entry)) {
    asked.push(question.entry);
    ask();
  }
}

function callButtons(before, { dial, refusal, rules, mends }) {
  if (dial && !same(dial, before.dial)) {
    hush(); // or a quick turn would queue up every value on the way
    say(choiceSentence(dial, rules, mends));
  }
  if (refusal && refusal.number !== before.refusal?.number && refusal.kind !== "double-tap") {
    play("refused");
    say(refusalSentence(refusal));
  }
}

/** Another device's microphone could take this one's voice for a player's. */
const isOverheard = () => state.view.microphone !== "off" && !state.listening;

function say(...sentences) {
  const words = sentences.filter(Boolean).join(" ");
  if (words && !isOverheard()) speak(words, language());
}
