// Who got away with it: after a verdict, the round's other rolls turn over one by one. Play goes on meanwhile.

import { play } from "../sounds.js";
import { state, update } from "../state.js";
import { MOMENT, showMoments } from "./moments.js";

/** @import { View } from "../types.js" */

// Milliseconds
const LEAD = 1800; // for the verdict to sink in
const EACH = 1400;
const ALL = 5000; // a long round turns over faster

/** @type {ReturnType<typeof setTimeout>[]} */
let timers = [];

/** The turns of `verdict.reveal`, in its order. @param {View} view */
export function revealedTurns({ verdict, turns }) {
  const bids = turns.filter((turn) => turn.round === verdict?.round && turn.do === "bid");
  return bids.slice(0, verdict?.reveal?.length ?? 0);
}

export function stopUnveiling() {
  timers.splice(0).forEach(clearTimeout);
  update({ faceDown: [] });
}

/** Each has the cup's place as it turns, and the boldest has it last. @param {View} view @param {boolean} atOnce */
export function unveil(view, atOnce) {
  const { reveal, boldest = null } = view.verdict ?? {};
  const cards = revealedTurns(view).map(({ entry }, at) => ({ entry, turn: reveal?.[at], bold: at === boldest }));
  const turning = atOnce ? [] : cards.filter(({ turn }) => turn?.roll);
  const [lead, each] = [state.moments.length ? MOMENT : atOnce ? 0 : LEAD, Math.min(EACH, ALL / turning.length)];
  const shows = [...turning.map((card) => ({ ...card, bold: false })), ...cards.filter(({ bold }) => bold)];
  update({ faceDown: turning.map(({ entry }) => entry) });
  timers = shows.map(({ entry, turn, bold }, at) => {
    const show = () => {
      update({ faceDown: state.faceDown.filter((other) => other !== entry) });
      showMoments([{ kind: bold ? "boldest" : "had", name: null, turn }]);
      if (state.sound && !document.hidden) play(bold ? "boldest" : "had");
      document.getElementById(`turn-${entry}`)?.scrollIntoView({ inline: "center", block: "nearest" });
    };
    return setTimeout(show, lead + at * each);
  });
}
