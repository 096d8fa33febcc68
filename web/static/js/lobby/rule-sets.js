// The rule sets on offer: the house's, the presets, and the table's own.

import { differences } from "../phrases.js";
import { state } from "../state.js";
import { t } from "../words.js";

/** @import { Rules } from "../types.js" */
/** @typedef {{id: string, name: string, blurb: string, rules: Rules}} RuleSet */

const ASKED_APART = ["lives", "bids", "recap", "lifts", "reveal"]; // the switches that have a question of their own

/** @param {string} name */
export const ownId = (name) => `own ${name}`;

/** @returns {RuleSet[]} */
export function ruleSets() {
  const { house, presets, own } = state.shelf;
  return [
    ...(house ? [{ id: "house", name: t("lobby.house"), blurb: t("lobby.house-blurb"), rules: house }] : []),
    ...Object.entries(presets).map(([id, rules]) => {
      return { id, name: t(`preset.${id}.name`), blurb: t(`preset.${id}.blurb`), rules };
    }),
    ...own.map((set) => ({ ...set, id: ownId(set.name), blurb: t("lobby.own-blurb") })),
  ];
}

/** How many switches differ, the plain questions aside. @param {RuleSet} set @param {Rules} rules */
export const changes = (set, rules) => differences(set.rules, rules).filter((key) => !ASKED_APART.includes(key)).length;

/** Between sets that are equally close the plain questions decide, and then the order. @param {Rules} rules */
export function closestSet(rules) {
  /** @param {RuleSet} set */
  const answers = (set) => differences(set.rules, rules).length;
  return ruleSets().sort((a, b) => changes(a, rules) - changes(b, rules) || answers(a) - answers(b))[0];
}

/** From the rules alone, so that every device shows the same. @param {Rules} rules */
export const gameTitle = (rules) => closestSet(rules).name;
