// The round as a strip of turns: who, and what they bid. A tap on one opens its sheet.

import { dice, icon, numeral, unseen } from "../art.js";
import { openSheet } from "../controls.js";
import { classes, h } from "../dom.js";
import { sheetOnDemand } from "../on-demand.js";
import { facesOf, figure, hadSentence, turnSentence } from "../phrases.js";
import { mayMend, state } from "../state.js";
import { t } from "../words.js";
import { revealedTurns } from "./unveil.js";

/** @import { GameView } from "../page-types.js" */
/** @import { TurnView } from "../types.js" */

const withSheet = sheetOnDemand(() => import("../sheets/turn.js"));

/** @param {number} entry @param {GameView} view */
function openTurn(entry, { game }) {
  /** @type {(() => Element) | undefined} */
  let draw;
  openSheet(() => withSheet(({ turnSheet }) => (draw ??= turnSheet(entry, game))()));
}

/** While a verdict stands, its round's turns come before the new round's. @param {GameView} view */
export function turnStrip(view) {
  const { turns, question } = view;
  const boldest = revealedTurns(view)[view.verdict?.boldest ?? -1];
  /** @param {TurnView} turn @param {number} at */
  const item = (turn, at) => {
    const look = classes({
      asked: turn.entry === question?.entry,
      judged: turn.round !== turns.at(-1)?.round,
      opens: at > 0 && turn.round !== turns[at - 1].round,
      "two-sided": isRevealed(turn, view),
      boldest: turn === boldest && !state.faceDown.length,
    });
    return h("li", { key: turn.entry, id: `turn-${turn.entry}`, class: look }, card(turn, view));
  };
  if (!turns.length) return null;
  const scrolls = { role: "group", "aria-label": t("turn.strip"), tabindex: turns.some(isTappable) ? null : 0 };
  return h("div.turns", scrolls, h("ol", turns.map(item)));
}

/** @param {TurnView} turn */
const isTappable = (turn) => mayMend() && !turn.final;

/** @param {TurnView} turn @param {GameView} view */
const isRevealed = (turn, { rules }) => rules.reveal && turn.do === "bid" && turn.roll !== null;

/** What was said, beside what was rolled. @param {TurnView} turn @param {GameView} view */
function back({ player, bid, roll, bluff }, { rules }) {
  const props = { key: "back", "aria-hidden": true, class: classes({ lied: bluff, honest: bluff === false }) };
  const line = h("span.mark-line", bid && numeral(figure(bid, rules)), dice(facesOf(roll)));
  return h("span.side.back", props, h("bdi", player), line);
}

/** @param {TurnView} turn @param {GameView} view */
function card(turn, view) {
  const { rules, question, turns } = view;
  const turned = isRevealed(turn, view) && !state.faceDown.includes(turn.entry);
  const asked = turn.entry === question?.entry;
  const value = turn.do === "roll" ? turn.roll : turn.bid;
  const mark = value ? numeral(figure(value, rules)) : turn.do === "roll" ? icon("cup") : numeral("?");
  const said = h("span.mark-line", turn.do === "pass" && icon("next"), turn.heard.length > 0 && icon("microphone"), mark);
  const front = h("span.side", { "aria-hidden": true }, h("bdi", turn.player ?? "…", asked && "?"), said);
  const [side, sentence] = turned ? [back(turn, view), hadSentence(turn, rules)] : [front, turnSentence(turn, rules)];
  const words = unseen([sentence, asked && t("turn.asked")].filter(Boolean).join(". "));
  if (!isTappable(turn)) return h("div.turn-card", side, words);
  const pen = turn === turns.at(-1) && icon("pen"); // one is hint enough
  return h("button.turn-card", { "aria-haspopup": "dialog", onclick: () => openTurn(turn.entry, view) }, side, pen, words);
}
