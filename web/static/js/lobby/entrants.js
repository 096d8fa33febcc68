// Who would play, and why the table would refuse them. The server has the last word.

import { appearance, isSameName } from "../names.js";
import { state } from "../state.js";
import { t } from "../words.js";
import { chosenRules, draft } from "./draft.js";

const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/u;

/** @param {string} name */
const isBad = (name) => !/\P{M}/u.test(appearance(name)) || UNPRINTABLE.test(name.replace(/\s/g, ""));

/** A seat that was left blank is dropped. */
export const entrants = () => draft.seats.filter((seat) => seat.name.trim());

export const areTooFew = () => entrants().length < state.shelf.limits.players[0];

/** @param {string} name */
const seatOf = (name) => entrants().find((seat) => isSameName(seat.name, name));

/** @returns {string} */
export function freePiName(n = 1) {
  const name = n > 1 ? `Pi ${n}` : "Pi";
  return seatOf(name) ? freePiName(n + 1) : name;
}

export function seatingFault() {
  const { open } = chosenRules();
  const twin = entrants().find((seat) => seatOf(seat.name) !== seat);
  if (entrants().some((seat) => isBad(seat.name))) return t("error.bad-name", { most: state.shelf.limits.name });
  if (twin) return t("error.same-name", { name: seatOf(twin.name)?.name.trim() });
  return open && entrants().some((seat) => seat.level) ? t("error.pi-rules") : null;
}
