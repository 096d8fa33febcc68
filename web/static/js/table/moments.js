// What a table cheers at. A moment takes the cup's place for a few seconds, and blocks nothing.

import { dice, glass, icon } from "../art.js";
import { h } from "../dom.js";
import { facesOf, hadSentence, MIA, nickname, valueOf } from "../phrases.js";
import { state, update } from "../state.js";
import { t } from "../words.js";

/** @import { Child } from "../dom.js" */
/** @import { GameView, Moment } from "../page-types.js" */

export const MOMENT = 3000; // milliseconds
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/** @type {Record<Moment["kind"], (moment: Moment) => Child>} */
const PICTURES = {
  "real-21": () => dice([2, 1]),
  social: () => [glass(0.7), glass(0.7)],
  reverse: () => icon("reverse"),
  "last-life": () => icon("heart"),
  "knock-out": () => icon("close"),
  had: ({ turn }) => dice(facesOf(turn?.roll)),
  boldest: ({ turn }) => [icon("crown"), dice(facesOf(turn?.roll))],
};

/**
 * The moments in a piece of news. All of them come from the public view.
 * @param {string | null} event as news() names it
 * @param {GameView} before
 * @param {GameView} now
 * @returns {Moment[]}
 */
export function momentsOf(event, before, now) {
  /** @type {Moment[]} */
  const found = [];
  const effect = event === "bid" ? now.claim?.effect : event === "verdict" && now.verdict?.why;
  if (shownRoll(event, before, now) === MIA) found.push({ kind: "real-21", name: nickname(MIA, now.rules) });
  if (effect === "social" || effect === "reverse") found.push({ kind: effect, name: null });
  for (const { id, name, lives } of event ? now.players : []) {
    const had = before.players.find((player) => player.id === id)?.lives ?? 0;
    if (lives !== null && lives < had && lives <= 1) found.push({ kind: lives ? "last-life" : "knock-out", name });
  }
  return found;
}

/** @param {string | null} event @param {GameView} before @param {GameView} now */
function shownRoll(event, before, { dice, results, verdict, last }) {
  if (event === "roll") return dice && valueOf(dice);
  if (last?.do === "stand" && before.dice) return null; // it had its moment when it landed
  if (event === "result") return results.at(-1)?.roll;
  return event === "verdict" ? (verdict?.results.at(-1) ?? verdict)?.roll : null;
}

/** @param {Moment[]} moments */
export function showMoments(moments) {
  clearTimeout(timer);
  update({ moments });
  if (moments.length) timer = setTimeout(() => update({ moments: [] }), MOMENT);
}

export function moment() {
  const { moments } = state;
  if (!moments.length) return null;
  const [first] = moments;
  /** @param {Moment} one */
  const line = ({ kind, name, turn }) => h("b", turn ? hadSentence(turn, state.view.rules) : t(`moment.${kind}`, { name }));
  const props = { key: JSON.stringify(first), class: first.kind };
  return h("div.moment", props, h("span", PICTURES[first.kind](first)), moments.slice(0, 2).map(line));
}
