// Where the primer appears. It is offered on the empty board of a first round, so it hides nothing and holds nobody up.

import { openSheet, sheet } from "../controls.js";
import { onDemand } from "../on-demand.js";
import { nearestPreset } from "../phrases.js";
import { beforeDrawing, isPi, recall, remember, state, update } from "../state.js";
import { t } from "../words.js";

/** @import { GameView } from "../page-types.js" */
/** @import { Rules, View } from "../types.js" */

const withPrimer = onDemand(() => import("./primer.js"), "primer");

/** The presets whose primer this device has seen. */
const seen = new Set(recall("primers")?.split(" "));

/** @type {{game: number, preset: string} | null} */
let onBoard = null;

/** All the pictures at once. @param {Rules} rules */
export function openPrimer(rules) {
  const pictures = () => withPrimer(({ allLessons }) => allLessons(rules));
  openSheet(() => sheet(t("learn.title"), pictures()));
}

/** With no camera the Pi opens at once, which is no sign that anyone has read it. @param {View} view */
function isUnplayed(view) {
  const onlyThePi = view.shake_for && view.turns.every((turn) => isPi(view, turn.player));
  return view.round === 1 && !view.over && (onlyThePi || !(view.claim || view.dice || view.results.length));
}

/** One picture at a time, or nothing once this device has seen them or play has begun. @param {GameView} view */
export function primerOnBoard(view) {
  const preset = nearestPreset(view.rules);
  if (!isUnplayed(view) || seen.has(preset)) return null;
  onBoard = { game: view.game, preset };
  return withPrimer(({ oneLesson }) => oneLesson(view, dismiss));
}

function dismiss() {
  if (!onBoard) return;
  remember("primers", [...seen.add(onBoard.preset)].join(" "));
  onBoard = null;
  update();
}

beforeDrawing(() => state.view?.game === onBoard?.game && onBoard && !isUnplayed(state.view) && dismiss());
