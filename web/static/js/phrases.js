// Values, verdicts and rules in the table's words.

import { state } from "./state.js";
import { explain, has, listed, t } from "./words.js";

export const MIA = 21;
export const facesOf = (value) => [Math.floor(value / 10), value % 10];
export const valueOf = ([high, low]) => 10 * high + low;
const isDouble = (value) => value % 11 === 0;

/** The digits that stand for a value. */
export const figure = (value, rules) => (isDouble(value) && rules.doubles === "hundreds" ? (value / 11) * 100 : value);

/** What the table calls a value, if it has a name beside its digits. */
export function nickname(value, rules) {
  if (value === MIA) return t(`preset.${nearestPreset(rules)}.top`);
  return isDouble(value) && rules.doubles === "pasch" ? t("double.pasch-short") : null;
}

export function written(value, rules) {
  return isDouble(value) && rules.doubles === "pasch" ? spoken(value, rules) : String(figure(value, rules));
}

export function spoken(value, rules) {
  if (value === MIA) return nickname(value, rules);
  if (!isDouble(value) || rules.doubles === "hundreds") return String(figure(value, rules));
  return t(`double.${rules.doubles}`, { n: value / 11, face: t(`double.${value / 11}`) });
}

/** The switches in which two sets of rules differ. The recap changes nothing in play. */
export function differences(one, other) {
  return Object.keys(one).filter((key) => key !== "recap" && JSON.stringify(one[key]) !== JSON.stringify(other[key]));
}

export function nearestPreset(rules) {
  const distance = (name) => differences(state.shelf.presets[name], rules).length;
  return Object.keys(state.shelf.presets).reduce((best, name) => (distance(name) < distance(best) ? name : best));
}

/** What a penalty is called: a stake, or "letters". */
export const stakeOf = (rules) => (typeof rules.lives === "string" ? "letters" : rules.stake);

export const isGood = (verdict) => ["holds", "try-made"].includes(verdict.why);

export function whySentence(verdict, rules) {
  const values = { bidder: verdict.bidder, lifter: verdict.lifter, loser: verdict.loser };
  for (const key of ["bid", "roll", "against"]) values[key] = verdict[key] && written(verdict[key], rules);
  if (verdict.test && !(verdict.bid && verdict.roll && verdict.against))
    return t(`why.${verdict.why}-${verdict.roll ? "roll" : verdict.bid ? "bid" : "untold"}`, values);
  if (verdict.why === "lowest" && verdict.penalty > 1) return `${t("why.lowest", values)} ${t("board.doubled")}`;
  return t(verdict.test ? `why.${verdict.why}-${plainestTest(verdict)}` : `why.${verdict.why}`, values);
}

/** Where the test made no difference, the shorter sentence says enough. */
const plainestTest = ({ test, bid, roll }) => (roll === bid ? "exact" : bid === MIA ? "at-least" : test);

export function costSentence({ why, loser, penalty, whole_drink }, rules) {
  if (why === "social") return effectSentence({ effect: why }, rules);
  if (loser === null) return t("cost.nobody");
  const cost = whole_drink && rules.stake !== "points" ? "whole-drink" : stakeOf(rules);
  return t(`cost.${cost}`, { name: loser, n: penalty });
}

/** What a bid did by itself. */
export function effectSentence({ effect, player }, rules) {
  const staked = `effect.${stakeOf(rules)}.${effect}`;
  return t(has(staked) ? staked : `effect.${effect}`, { name: player });
}

export function winnerSentence({ winner, rules }) {
  return winner === null ? t("over.tie") : t(rules.stake === "pot" ? "over.takes-pot" : "over.wins", { name: winner });
}

const hasInstantEffects = ({ own_up, specials }) =>
  own_up || Object.values(specials).some((special) => ["social", "reverse"].includes(special));

export function noticeSentence({ kind, player, buttons = [] }, rules) {
  if (kind === "round-voided" && hasInstantEffects(rules)) return t("notice.round-voided-paid");
  return t(`notice.${kind}`, { name: player, buttons: listed(buttons.map((button) => t(`key.${button}`))) });
}

/** A phone has no cable. */
export function cameraAdvice({ camera, camera_kind: kind }) {
  return t(camera !== "starting" && has(`camera.by-kind.${kind}`) ? `camera.by-kind.${kind}` : `camera.${camera}.advice`);
}

/** A turn of the strip. */
export function turnSentence({ do: move, player, bid, roll }, rules) {
  const value = move === "roll" ? roll : bid;
  return t(`turn.${move}${value ? "" : "-untold"}`, { name: player ?? t("turn.someone"), value: value && written(value, rules) });
}

/** A roll that was believed. `say` puts a value into words. */
export function hadSentence({ player, bid, roll }, rules, say = written) {
  return t(bid ? "turn.said-had" : "turn.had", { name: player, bid: bid && say(bid, rules), roll: say(roll, rules) });
}

/** Names an entry under "prompt" and "call". Before a lift, only the Pi needs to be told a bid. */
export function askedFor({ asking, phase, decide, dice }) {
  if (decide && (dice || decide.against)) return dice ? "decide-bid" : "decide-dice";
  if (decide) return decide.test === "previous" ? "decide-previous" : "decide";
  return phase === "bidding" ? "tell-pi" : `enter-${asking}`;
}

/** Whose bid that is about. */
export const askedAbout = ({ decide, speaker, claim }) => decide?.said_by ?? speaker ?? claim?.player;

/** Whoever stood too early may roll next as well, and then a name would answer nothing. */
export const isSameRoller = ({ answers }) => answers[0].player === answers[1].player;

export function questionSentence({ question, turns, rules }) {
  if (question.kind === "was-lift") return t("ask.was-lift");
  const [other, taken] = question.answers.map((answer) => answer.player);
  const who = isSameRoller(question) ? "ask.same-roller" : "ask.whose-roll";
  return `${landingSentence(question.entry, turns, rules)} ${t(who, { taken, other })}`;
}

/** Which landing is meant: by its dice if they are open, else by the bid that followed, else by how long ago it was. */
function landingSentence(entry, turns, rules) {
  const since = turns.slice(turns.findIndex((turn) => turn.entry === entry));
  const [{ roll }] = since;
  const bid = since.find((turn) => turn.do !== "roll")?.bid;
  if (roll && rules.open) return t("ask.landed-on", { value: written(roll, rules) });
  if (bid) return t("ask.landed-before", { value: written(bid, rules) });
  return since.length > 1 ? t("ask.landed-earlier", { n: since.length - 1 }) : t("ask.landed");
}

/** Why a press of a button did nothing. */
export function refusalSentence({ kind }) {
  return has(`refusal.${kind}`) ? t(`refusal.${kind}`) : explain({ kind });
}

/** What the dial stands at. */
export function choiceSentence({ do: move, value }, rules, mends) {
  const mend = mends.find((one) => one.do === move);
  if (mend) return t(`mend.${move}`, { name: mend.player });
  return [move !== "bid" && t(`key.${move}`), value && spoken(value, rules)].filter(Boolean).join(" ");
}

export function undoLabel({ undo, rules, corrects, verdict }) {
  const entered = corrects.includes("holds") || (verdict?.holds && !verdict.dice) ? "undo.confirm" : "undo.enter-dice";
  const what = t(undo.do === "enter" && !undo.value ? entered : `undo.${undo.do}`, { name: undo.player ?? t("turn.someone") });
  return undo.value ? `${what} (${figure(undo.value, rules)})` : what;
}

/** What the recap will show. */
function recapSentence({ open }) {
  return t(open ? "lobby.recap-open" : state.view.camera === "none" ? "lobby.recap-unseen" : "switch.recap.true");
}

const ALWAYS_TOLD = ["equal_bids", "holds", "opener"];
const ON_TRUST = ["stays", "free-roll"];

/** The rules in force. A switch that stands as in the standard game and adds nothing goes unsaid. */
export function rulebook(rules) {
  const { presets, choices, bidding_switches: bidding } = state.shelf;
  const unusual = differences(presets.mia, rules);
  const told = (key) => (ALWAYS_TOLD.includes(key) || unusual.includes(key)) && !(rules.open && bidding.includes(key));
  const sentence = (key) => t(`switch.${key}.${rules[key]}`);
  const lives = rules.lives === null ? "none" : typeof rules.lives === "string" ? "word" : "number";
  return [
    sentence("open"),
    t("book.ranking", { values: rules.ranking.map((value) => figure(value, rules)).join(" ") }),
    ...Object.keys(choices)
      .filter((key) => !["open", "ends"].includes(key) && told(key))
      .map(sentence),
    ...Object.entries(rules.specials).map(
      ([value, special]) => `${written(Number(value), rules)}: ${t(`special.${special}.means`)}`,
    ),
    !rules.open && Object.values(rules.specials).some((special) => ON_TRUST.includes(special)) && t("book.on-trust"),
    t(`book.lives-${lives}`, { n: rules.lives }),
    rules.lives !== null && sentence("ends"),
    rules.recap && recapSentence(rules),
  ].filter(Boolean);
}
