// The game that is being set up. The device keeps it over a reload, until a game starts.

import { request } from "../api.js";
import { hasMicrophone, obstacle } from "../hearing/hearing.js";
import { isDeleted, isSameName } from "../names.js";
import { beforeDrawing, recall, remember, showsLobby, state, update } from "../state.js";
import { explain, t } from "../words.js";
import { closestSet } from "./rule-sets.js";

/** @import { Refusal } from "../page-types.js" */
/** @import { Rules } from "../types.js" */
/** @import { RuleSet } from "./rule-sets.js" */
/** @typedef {{name: string, level: number | null, id: number}} Seat */

/**
 * @typedef {object} Draft
 * @property {string} after the game that it follows
 * @property {string[]} known that game's players, when they were last looked at
 * @property {string[]} [guests] those who were waiting for a game then
 * @property {boolean} camera whether the table had one then
 * @property {boolean} edited
 * @property {boolean} open whether the lobby is on show
 * @property {Seat[]} seats
 * @property {string} set the id of the rule set that was tapped
 * @property {Rules} rules with the bidding switches as they were set, even while open rolls hide them
 * @property {string | null} word the lives as typed, while they are a word
 * @property {Refusal | null} refusal why these rules can't be played
 * @property {boolean} [maySpeak] whether they would do with spoken bids, once the server has said
 * @property {Rules["bids"]} way how the table would like to bid, which not every game allows
 * @property {boolean} switches whether those are on show
 * @property {boolean} regional whether those games are on show
 * @property {number | null} lifted the value that is being moved in the ranking
 * @property {string | null} saved the name that these very rules were just saved under
 */

export const draft = /** @type {Draft} */ ({});

// With no game stored, only `seq` tells a new table from one whose games were all deleted.
const latestGame = () => `${state.view.game ?? `none ${state.view.seq}`}${state.view.idle ? " idle" : ""}`;
const seatedNames = () => state.view.players.map((player) => player.name);

/** @param {string} name @param {number | null} level @returns {Seat} */
export function newSeat(name = "", level = null, others = draft.seats) {
  return { name, level, id: Math.max(0, ...others.map((seat) => seat.id)) + 1 };
}

/** @param {Seat[]} seats @returns {Seat[]} */
function withEnoughSeats(seats) {
  return seats.length < state.shelf.limits.players[0] ? withEnoughSeats([...seats, newSeat("", null, seats)]) : seats;
}

export const hasCamera = () => state.view.camera !== "none";

/** Where bids aren't tapped, nor are lifts. @param {Rules["bids"]} bids @returns {Partial<Rules>} */
export const wayToBid = (bids) => (bids !== "pressed" && hasCamera() ? { bids, lifts: "seen" } : { bids });

let canListen = false;
hasMicrophone().then((found) => {
  canListen = found;
  draft.open = false; // so that a draft which nobody has touched is made afresh
  update();
});

/** The fewest taps. With no camera each roll needs one anyway, so it may as well be the bid. @returns {Rules} */
function firstRules() {
  const bids = !hasCamera() ? "pressed" : canListen && !obstacle() ? "heard" : "spoken";
  return { ...state.shelf.presets.mia, ...wayToBid(bids), reveal: hasCamera() };
}

/** Starts from the last game's players, and from the house's rules or else that game's. @returns {Draft} */
function freshDraft() {
  const { view, shelf } = state;
  const players = view.players.filter((player) => !view.idle && !isDeleted(player.name));
  const rules = shelf.house ?? view.rules ?? firstRules();
  return {
    ...{ after: latestGame(), known: seatedNames(), guests: [], edited: false, open: false, regional: false },
    seats: withEnoughSeats(players.map(({ name, level }, id) => ({ name, level, id }))),
    set: closestSet(rules).id,
    rules: { ...rules, recap: recall("recap") !== "false" },
    way: rules.bids,
    camera: hasCamera(),
    ...{ word: null, refusal: null, maySpeak: undefined, switches: false, lifted: null, saved: null },
  };
}

const store = () => remember("draft", draft.edited ? JSON.stringify(draft) : "");

function restore() {
  try {
    Object.assign(draft, JSON.parse(recall("draft") ?? ""));
  } catch {
    // none was kept
  }
}

/** Runs before each drawing, so that the draft never outlives its game or holds a name that was deleted. */
function keepUp() {
  if (!(state.view && state.shelf && state.device)) return;
  if (!draft.after) restore();
  const open = showsLobby();
  const opening = open && !draft.open;
  if (draft.after !== latestGame() || (!draft.edited && (opening || draft.camera !== hasCamera()))) {
    Object.assign(draft, freshDraft());
    store();
  }
  const gone = draft.known.filter((name) => !seatedNames().includes(name));
  draft.known = seatedNames();
  gone.forEach(unseat);
  seatGuests();
  if (open === draft.open) return;
  draft.open = open;
  store();
  if (open) check();
}
beforeDrawing(keepUp);

/** Each guest who gives a name gets a seat, once: the table may take it away again. */
function seatGuests() {
  const before = draft.guests ?? [];
  draft.guests = state.view.guests.filter((guest) => guest.seat === null).map((guest) => guest.name);
  for (const name of before) if (!draft.guests.includes(name)) unseat(name);
  for (const name of draft.guests.filter((one) => !before.includes(one))) {
    if (draft.seats.some((seat) => isSameName(seat.name, name))) continue;
    const blank = draft.seats.find((seat) => !seat.name && document.activeElement?.id !== `seat-${seat.id}`);
    draft.seats = blank ? draft.seats.map((seat) => (seat === blank ? { ...seat, name } : seat)) : [...draft.seats, newSeat(name)];
  }
}

/** @param {string} name */
export function unseat(name) {
  const others = draft.seats.filter((seat) => !isSameName(seat.name, name));
  draft.seats = withEnoughSeats(others);
  store();
}

/** @param {Partial<Draft>} changes */
export function edit(changes) {
  Object.assign(draft, changes, { edited: true });
  store();
  update();
}

/** @param {Partial<Rules>} changes */
export function setRules(changes) {
  const word = "lives" in changes ? null : draft.word;
  edit({ rules: { ...draft.rules, ...changes }, way: changes.bids ?? draft.way, word, saved: null });
  check();
}

/** A preset leaves the way to bid and to lift as it is, and no set says when bluffs are shown. @param {RuleSet} set */
export function chooseSet({ id, rules }) {
  const { way, rules: { lifts, reveal, recap } } = draft;
  const isPreset = id in state.shelf.presets;
  const kept = isPreset && { lifts, bids: way === "spoken" ? rules.bids : way }; // until the server says it may speak
  setRules({ ...rules, ...kept, reveal, recap });
  edit({ set: id, way: isPreset ? way : rules.bids });
}

/** @param {string} word */
export function setWord(word) {
  edit({ rules: { ...draft.rules, lives: word }, word, saved: null });
  check();
}

/** The rules as they will be played: an open game needs the bidding switches as they are in Mia. @returns {Rules} */
export function chosenRules() {
  const { bidding_switches: bidding, presets } = state.shelf;
  const standard = Object.entries(presets.mia).filter(([key]) => [...bidding, "lifts", "reveal"].includes(key));
  return draft.rules.open ? { ...draft.rules, ...Object.fromEntries(standard) } : draft.rules;
}

/** The same for a request, where a bare "NULL" or "7" would not be taken as a word. */
export function sentRules() {
  const rules = chosenRules();
  return typeof rules.lives === "string" ? { ...rules, lives: { word: rules.lives } } : rules;
}

/** The server says whether the switches go together, and how it spells the word. */
async function check() {
  const { rules } = draft;
  const { answer, refusal } = await request("/api/rules/check", { rules: sentRules() });
  if (draft.rules !== rules) return;
  draft.refusal = refusal?.kind === "bad-mix" || refusal?.kind === "malformed" ? refusal : null;
  if (answer) [draft.rules.lives, draft.maySpeak] = [answer.rules.lives, answer.may_speak];
  if (answer?.may_speak && draft.way === "spoken") draft.rules.bids = "spoken";
  store();
  update();
}

/** @param {Refusal} refusal */
export function whyNot(refusal) {
  return refusal.switch === "lives" ? t("lobby.bad-word", { most: state.shelf.limits.lives }) : explain(refusal);
}
