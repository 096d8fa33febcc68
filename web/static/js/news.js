// What the latest move gives the table to hear and to cheer at. An undo brings back an older position, which is no news.

/** @import { View } from "./types.js" */
/** @typedef {"verdict" | "over" | "bid" | "corrected" | "roll" | "result" | "ready"} News */

const MAY_END_A_GAME = ["end", "penalise", "lives", "leave"];
const CHANGE_NO_VERDICT = ["confirm", "back"]; // though the rules run again
const TAKE_BACK = ["undo", "new", "rematch", "void", "assign", "next", "previous", "carried"];

/** @param {View} view @returns {News | null} */
export function news({ last, verdict, over, bid, phase, cup, rolls, dice, results }) {
  if (!last || last.do === "undo" || CHANGE_NO_VERDICT.includes(last.do)) return null;
  if (last.judged && verdict) return "verdict";
  if (over) return MAY_END_A_GAME.includes(last.do) ? "over" : null;
  if (last.do === "enter" && last.value) return "corrected";
  if (phase === "lifted") return null; // nobody knows yet whose the turns behind it are
  if (last.do === "heard") return last.value !== null && last.value === bid ? "bid" : null;
  if (last.do === "bid" || last.do === "pass") return bid === null ? null : "bid";
  if (!["roll", "see", "enter", "stand"].includes(last.do)) return null;
  if (phase === "bidding") return cup === "ready" ? "ready" : null;
  if (dice) return cup === "waiting" ? null : "roll"; // it waits while a die is kept
  return !rolls && results.length ? "result" : null;
}

/** Whether what was being said no longer stands. A verdict outlasts the Pi's blind bid. @param {View} view */
export function outdates(view) {
  const event = news(view);
  if (event === "bid") return !view.verdict;
  return event ? event !== "ready" : TAKE_BACK.includes(view.last?.do ?? "new");
}

/** A verdict that is only corrected reveals nothing new. @param {View} before @param {View} view */
export const isNewReveal = (before, { verdict }) =>
  Boolean(verdict?.reveal?.length) && before.verdict?.round !== verdict?.round;
