// Players' names. In stored games, a deleted player goes by a stand-in in English, such as "Deleted 1".

import { t } from "./words.js";

const STAND_IN = /^Deleted (\d+)$/;

/** @param {string} name */
export const isDeleted = (name) => STAND_IN.test(name);

/** @param {string} name */
export const shownName = (name) => name.replace(STAND_IN, (_, n) => t("history.deleted", { n }));

const ONE_LINE = 10; // letters; a longer name may break at a space
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `700 100px ${getComputedStyle(document.documentElement).fontFamily}`;

/** Measured, since "Mohammed" is wider than "Maximilian". @param {string} name */
export function ems(name) {
  const lines = name.length > ONE_LINE ? name.split(" ") : [name];
  return Math.max(4, ...lines.map((line) => ruler.measureText(line).width / 100));
}

/**
 * A copy of a reply with every stand-in put into words.
 * @template Reply
 * @param {Reply} reply
 * @returns {Reply}
 */
export function withShownNames(reply) {
  return JSON.parse(JSON.stringify(reply), (_, value) => (typeof value === "string" ? shownName(value) : value));
}

const UNSEEN = /[\s\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}]/gu;

/** Names that differ only in case, spaces or invisible characters are one name. @param {string} name */
export const appearance = (name) => name.normalize("NFKC").toLowerCase().toUpperCase().replace(UNSEEN, "");

/** @param {string} one @param {string} other */
export const isSameName = (one, other) => appearance(one) === appearance(other);
