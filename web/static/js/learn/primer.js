// Draws the primer: all of it in a sheet, or a picture at a time on the board.

import { button } from "../controls.js";
import { classes, h } from "../dom.js";
import { state, update } from "../state.js";
import { t } from "../words.js";
import { lessons } from "./lessons.js";

/** @import { Lesson } from "./lessons.js" */
/** @import { GameView } from "../page-types.js" */
/** @import { Rules } from "../types.js" */

const READING_TIME = 12_000; // milliseconds
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const noPointer = matchMedia("(any-pointer: none)");

/** As on a TV. Elsewhere a picture that turned just before a tap would be skipped unread. */
const turnsByItself = () => (noPointer.matches || !state.device.paired) && !calm.matches;

let [game, at, tapped, timer] = [0, 0, false, 0];

/** @param {Lesson} lesson */
function parts({ picture, title, text }) {
  return [h("div.lesson-picture", { "aria-hidden": true }, picture), h("h2", title), h("p", text)];
}

/** @param {Rules} rules */
export function allLessons(rules) {
  /** @param {Lesson} lesson */
  const item = (lesson) => h("li.lesson", parts(lesson), lesson.more.map(aside));
  /** @param {string} sentence */
  const aside = (sentence) => h("p.hint", sentence);
  return h("ol.lessons", { tabindex: 0, "aria-label": t("learn.title") }, lessons(rules).map(item));
}

/** @param {GameView} view @param {() => void} dismiss */
export function oneLesson(view, dismiss) {
  const all = lessons(view.rules);
  /** @param {boolean} byHand */
  const turn = (byHand) => {
    clearTimeout(timer);
    [at, tapped, timer] = [(at + 1) % all.length, byHand, 0];
    update();
  };
  if (game !== view.game) [game, at, tapped] = [view.game, 0, false];
  if (!timer && !tapped && turnsByItself()) timer = window.setTimeout(() => turn(false), READING_TIME);

  const last = at === all.length - 1;
  const dots = all.map((_, index) => h("i", { class: classes({ now: index === at }) }));
  const quick = { "data-quick": true };
  return h(
    "section.lesson-board",
    { "aria-label": t("learn.title") },
    h("div.lesson", { key: at }, parts(all[at])),
    h(
      "div.lesson-keys",
      button(t("learn.skip"), dismiss, { class: "quiet", ...quick }),
      h("span.dots", { "aria-hidden": true }, dots),
      button(t(last ? "learn.done" : "learn.next"), last ? dismiss : () => turn(true), quick),
    ),
  );
}
