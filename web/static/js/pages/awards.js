// The recap's three awards, for the page and for the picture. An open game has no bluffs, so it honours luck.

import { figure, written } from "../phrases.js";
import { language, t } from "../words.js";

/** @import { ClaimRecap, Luck, Recap } from "../page-types.js" */
/** @import { Rules } from "../types.js" */

/**
 * @typedef {object} Won
 * @property {string} name
 * @property {string} sentence
 * @property {number} number shown large
 * @property {string} [unit]
 * @property {number} [roll] shown as dice
 */

/** @typedef {{kind: string, title: string, won: Won | null}} Award */

const FAIR = 0.5; // the share of all rolls that a fair one beats

/** @param {number} share */
export const percent = (share) => share.toLocaleString(language(), { style: "percent" });

/** @param {Recap} recap @returns {Award[]} */
export function awards(recap) {
  const { rules, boldest_bluff: bluff, worst_call: call, unluckiest } = recap;
  const luckiest = recap.luck.findLast((one) => one.luck > FAIR);
  const lucky = { luckiest: luckiest && forLuck(luckiest) };
  const ofBids = {
    boldest: bluff && forClaim("boldest", bluff.player, bluff, rules),
    worst: call && forClaim("worst", call.lifter, call, rules),
  };
  const knowsNoBid = rules.bids === "spoken" && !bluff && !call;
  const winners = rules.open ? { highest: highestRoll(recap), ...lucky } : knowsNoBid ? lucky : ofBids;
  return Object.entries({ ...winners, unluckiest: unluckiest && forLuck(unluckiest) }).map(([kind, won]) => {
    return { kind, title: t(`recap.${kind}`), won: won ?? null };
  });
}

/** @param {string} kind @param {string} name @param {ClaimRecap} claim @param {Rules} rules @returns {Won} */
function forClaim(kind, name, { bid, roll, round }, rules) {
  const sentence = t(`recap.${kind}-text`, { bid: written(bid, rules), roll: written(roll, rules), n: round });
  return { name, sentence, number: figure(bid, rules), roll };
}

/** @param {Luck} one @returns {Won} */
function forLuck({ player, rolls, luck }) {
  const sentence = t("recap.unluckiest-text", { n: rolls, share: percent(luck) });
  return { name: player, sentence, number: Math.round(luck * 100), unit: "%" };
}

/** The first to roll the game's highest value. @param {Recap} recap @returns {Won | null} */
function highestRoll({ rounds, rules }) {
  const rolls = rounds.flatMap(({ round, results }) => results.map((result) => ({ ...result, round })));
  const best = rolls.sort((one, other) => rules.ranking.indexOf(other.roll) - rules.ranking.indexOf(one.roll)).at(0);
  if (!best) return null;
  const sentence = t("recap.highest-text", { roll: written(best.roll, rules), n: best.round });
  return { name: best.player, sentence, number: figure(best.roll, rules), roll: best.roll };
}
