// The middle of the screen: the bid to beat, an open roll, or the verdict; and under it, how the round got there.

import { cup, dice, icon, numeral } from "../art.js";
import { button, openSheet, sheet } from "../controls.js";
import { classes, h } from "../dom.js";
import { send } from "../game.js";
import { costSentence, effectSentence, facesOf, figure, isGood, nickname, valueOf, whySentence, written } from "../phrases.js";
import { may, state } from "../state.js";
import { listed, t } from "../words.js";
import { openPicker } from "./picker.js";
import { turnStrip } from "./turns.js";

export function board(view, primer) {
  const verdict = shownVerdict(view);
  const face = state.suspense ? suspense(view) : verdict ? reveal(verdict, view) : primer || standing(view);
  const mood = verdict && !state.suspense && (isGood(verdict) ? "good" : "bad");
  const facts = !verdict && !state.suspense && openFacts(view);
  return h("div.board", { class: mood || null }, facts, h("div.face", face), h("div.moves", answers(view)));
}

/** The turns, and the dice that they ended on. */
export function past(view) {
  const verdict = shownVerdict(view);
  const quiet = (symbol) => ({ symbol, class: "quiet", key: symbol });
  const mayOverrule = may("enter") && !view.asking && view.corrects.includes("dice");
  const parts = [
    (verdict || !view.over) && turnStrip(view),
    verdict?.photo && button(t("move.photo"), () => openSheet(photoSheet), quiet("photo")),
    mayOverrule && button(t("move.overrule"), borrow("dice"), quiet("pen")),
  ];
  return parts.some(Boolean) && h("div.past", parts);
}

/** An open roll takes the verdict's place, and a game that was ended early has none. */
export function shownVerdict({ verdict, dice, over, round, asking }) {
  return verdict && !dice && !asking && (!over || verdict.round === round - 1) ? verdict : null;
}

/** An open round's turns stay on show for as long as its verdict does. */
export const shownResults = (view) => shownVerdict(view)?.results ?? view.results;

/** What the microphone made of the standing bid. */
const heardBids = ({ turns, speaker, claim }) =>
  (claim && !speaker && turns.findLast((turn) => turn.do !== "roll")?.heard) || [];

/** The value on show when no verdict is, with its caption. */
export function shownValue(view) {
  const { claim, bid, results } = view;
  const roller = view.phase === "lifted" ? claim.roller : view.turn;
  if (view.dice) return { value: valueOf(view.dice), caption: t("board.rolled", { name: roller }) };
  if (results.length) {
    return { value: results.at(-1).roll, caption: t("board.rolled", { name: results.at(-1).player }) };
  }
  if (view.speaker) return { value: "?", caption: t("board.speaks", { name: view.speaker }) };
  if (view.over) return { value: null, caption: t(view.stopped ? "board.ended" : "board.decided") };
  if (!claim) return { value: null, caption: t(view.rules.open ? "board.no-roll" : "board.no-bid") };
  const heard = heardBids(view);
  if (heard.length > 1) return { value: "?", among: heard, caption: t("heard.among", { name: claim.player }) };
  const caption = t(bid === null ? "board.spoken" : claim.passed ? "board.passes" : "board.says", {
    name: claim.player,
  });
  return { value: bid ?? "?", caption };
}

/** Its type shrinks as it gets longer. */
const fitted = (spec, text) => h(spec, { vars: { letters: text.length } }, text);

function standing(view) {
  const { value, among, caption } = shownValue(view);
  if (value === null) return h("div.blank", dice([2, 1]), h("p.caption", caption));
  const known = value !== "?";
  const open = view.dice || view.results.length > 0;
  const name = known && nickname(value, view.rules);
  const either = among?.map((one, at) => [at > 0 && h("i", "/"), numeral(figure(one, view.rules))]);
  return h(
    "div.standing",
    { key: `${caption} ${value}`, class: classes({ open }), vars: { values: among?.length ?? 1 } },
    fitted("p.caption", caption),
    h("div.value", either ?? numeral(known ? figure(value, view.rules) : value), open && dice(facesOf(value))),
    h("p.remark", name && h("b", name), heardRemark(view) || remark(view)),
  );
}

function heardRemark(view) {
  const { heard, speaker, rules, dice, to_beat: toBeat } = view;
  const line = (key, value) => h("span.heard", icon("microphone"), t(`heard.${key}`, { value }));
  if (heard?.too_low) return line("too-low", written(heard.too_low, rules));
  if (heard && speaker && !heard.offer) return [toBeat && `${remark(view)} `, line("unsure")];
  return !dice && heardBids(view).length > 0 && line(may("bid") && !view.rolls ? "override" : "mark");
}

function remark({ special, dice, results, claim, bid, speaker, rules, to_beat: toBeat, ways_to_beat: ways }) {
  if (speaker && toBeat) return t("board.to-beat", { value: written(toBeat, rules) });
  if (special) return t(`special.${special}.means`);
  if (!dice && rules.specials[results.at(-1)?.roll] === "stays") return t("special.stays.means");
  if (claim?.effect) return effectSentence(claim, rules);
  if (!state.chances || ways === null || bid === null || speaker) return null;
  return t(rules.equal_bids ? "board.chance-equal" : "board.chance", { percent: Math.round((100 * ways) / 36) });
}

function openFacts({ tied, stake }) {
  const facts = [tied.length > 0 && t("board.tied", { names: listed(tied) }), stake > 1 && t("board.doubled")];
  return facts.some(Boolean) && h("p.facts", facts.filter(Boolean).join(" "));
}

function suspense(view) {
  const { bidder, bid } = state.suspense;
  const claimed = h("div.value", numeral(bid ? figure(bid, view.rules) : "?"), cup());
  return h("div.standing.trembling", { key: "suspense" }, h("p.caption", t("board.says", { name: bidder })), claimed);
}

function reveal(verdict, { rules, rolls, claim }) {
  const shown = verdict.dice && h("div.shown", dice(verdict.dice), numeral(figure(verdict.roll, rules)));
  return h(
    "div.reveal",
    { key: `verdict ${verdict.round} ${verdict.roll}`, role: "status" },
    (rolls > 0 || claim) && h("small.earlier", t("board.last-round")), // or its dice could be taken for the new roll
    shown,
    fitted("h2.stamp", t(`stamp.${verdict.why}`)),
    fitted("p.why", whySentence(verdict, rules)),
    fitted("p.cost", costSentence(verdict, rules)),
  );
}

const borrow = (what) => () => openPicker(what);

function answers(view) {
  // While the big name is the speaker's, these moves are the next player's.
  const whose = (label) => (view.speaker ? t("move.by", { name: view.after_speaker, move: label }) : label);
  const move = (name, label = t(`move.${name}`), more = {}) =>
    may(name) && button(whose(label), () => send({ do: name, ...more }), { class: "answer", key: name });
  const choose = (label) => may("pass") && button(whose(t(label)), borrow("pass"), { class: "answer" });
  const [lowest, ...higher] = view.passes;
  const passAs = (value) => move("pass", t("move.pass-as", { value: figure(value, view.rules) }), { value });
  const unknownBid = view.speaker || view.bid === null;
  const offer = heardOffer(view);
  return [
    offer,
    !lowest ? move("pass") : unknownBid ? choose("move.pass-choose") : !offer && passAs(lowest),
    higher.length > 0 && !unknownBid && choose("move.pass-higher"),
    move("concede"),
    move("try"),
    turnRound(view),
  ];
}

/** What costs something at once counts only when it is tapped. */
function heardOffer({ heard, rules, own_ups: ownUps, turn }) {
  const offer = heard?.offer;
  if (!offer || !may(offer.do)) return null;
  const [value, special] = [figure(offer.value, rules), rules.specials[offer.value]];
  const kind = offer.do === "pass" ? "move.pass-as" : ownUps.includes(offer.value) ? "heard.own-up" : "heard.special";
  const move = t(kind, { value, special: special && t(`special.${special}.name`) });
  return button(t("move.by", { name: turn, move }), () => send(offer), { class: "primary", symbol: "microphone" });
}

/** A verdict that rests on the table's answer can be given the other one. */
function turnRound(view) {
  const verdict = may("enter") && view.corrects.includes("holds") && shownVerdict(view);
  if (!verdict) return null;
  const label = t("move.turn-round", { name: verdict.holds ? verdict.bidder : verdict.lifter });
  return button(label, () => send({ do: "enter", holds: !verdict.holds }), { class: "quiet", symbol: "reverse" });
}

function photoSheet() {
  const { verdict } = state.view;
  if (!verdict?.photo) return sheet(t("photo.title"), h("p", t("photo.gone")));
  const { read } = verdict;
  const entered = verdict.dice && String(read) !== String(verdict.dice);
  const line = (label, ...faces) => h("p.sides", entered && t(label), faces);
  return sheet(
    t("photo.title"),
    h("img.photo", { src: verdict.photo, alt: t("photo.alt") }),
    read ? line("photo.read", dice(read.map((face) => 7 - face)), icon("flat"), dice(read)) : line("photo.unread"),
    entered && line("photo.entered", dice(verdict.dice)),
    h("p", t("photo.note")),
  );
}
