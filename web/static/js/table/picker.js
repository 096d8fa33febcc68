// The ladder, borrowed for one value, or the pad, for the dice. A tap does what the page showed, or nothing.

import { toast } from "../api.js";
import { send } from "../game.js";
import { state, update } from "../state.js";
import { t } from "../words.js";

/** @import { Picking } from "../page-types.js" */
/** @import { View } from "../types.js" */

/**
 * What a pick is about. The next player's roll changes none of these, but their bid does.
 * @type {Record<Picking["what"], (view: View) => unknown[]>}
 */
const SUBJECTS = {
  dice: (view) => [view.verdict?.dice, view.dice, view.results, view.corrects.includes("dice")],
  told: (view) => [view.decide?.entry, view.asking],
  bid: (view) => [view.turns.at(-1), view.bids],
  pass: (view) => [view.claim, view.speaker, view.passes],
};

/** @param {Picking["what"]} what @param {View} view */
const subject = (what, view) => JSON.stringify([view.game, view.round, ...SUBJECTS[what](view)]);

/** @param {Picking["what"]} what */
export function openPicker(what) {
  const { view } = state;
  const values = { dice: [], told: view.enterable, bid: view.bids, pass: view.passes }[what];
  update({ picking: { what, values, subject: subject(what, view) }, pickedDice: [null, null] });
}

export const closePicker = () => update({ picking: null });

/** The picker then stays as it was, since a finger may be on its way. */
export function hasMovedOn() {
  const { picking, view } = state;
  return picking !== null && picking.subject !== subject(picking.what, view);
}

/** @param {object} command */
export function pick(command) {
  if (hasMovedOn()) toast(t("error.stale"));
  else send(command);
  closePicker();
}
