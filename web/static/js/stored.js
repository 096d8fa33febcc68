// What the server has stored about past games. An answer is kept only while it is on show, and is asked for again
// whenever it may have changed, so that no screen brings back what was deleted.

import { request } from "./api.js";
import { beforeDrawing, inPlay, state, update } from "./state.js";

/** @import { Refusal } from "./page-types.js" */

/**
 * @typedef {object} Entry
 * @property {{answer?: any, refusal?: Refusal}} reply empty until the first has come
 * @property {boolean} fresh
 * @property {boolean} pending
 * @property {boolean} drawn in the latest drawing
 */

const WORK = "/api/work";
const PATIENCE = 30_000; // milliseconds; the server counts a long history for up to 20 seconds
const AGAIN = 1000; // milliseconds between requests while the server is at work

/** @type {Map<string, Entry>} */
const entries = new Map();
/** @type {unknown} */
let moment;
let waiting = 0; // requests for long work that this page has made

/** Between games, the server sends the view again whenever something stored has changed. */
beforeDrawing(() => {
  const now = state.view && state.online && (inPlay(state.view) ? state.view.game : state.view);
  for (const [path, entry] of entries) {
    if (!entry.drawn) entries.delete(path);
    entry.fresh &&= now === moment || !state.online;
    entry.drawn = false;
  }
  moment = now;
});

/** For use while drawing. @param {string} path */
export function stored(path) {
  const entry = entries.get(path) ?? { reply: {}, fresh: false, pending: false, drawn: true };
  entries.set(path, entry);
  entry.drawn = true;
  if (!entry.fresh && !entry.pending) load(path, entry);
  return entry.reply;
}

/** @param {string} path @param {Entry} entry */
async function load(path, entry) {
  Object.assign(entry, { fresh: true, pending: true });
  const wasAtWork = entry.reply.answer?.work;
  const reply = await request(path, undefined, PATIENCE);
  Object.assign(entry, { reply, pending: false });
  const others = [...entries.values()].some((other) => other.pending);
  const unfinished = reply.answer?.work || (path === WORK && (others || waiting > 0));
  if (unfinished) setTimeout(() => outdate(path), AGAIN);
  if (path === WORK && wasAtWork && !reply.answer?.work) outdate();
  update();
}

/** With no path, everything. @param {string} [path] */
export function outdate(path) {
  for (const [known, entry] of entries) entry.fresh &&= known !== (path ?? known);
  update();
}

/** The server's long work, if any. @returns {{kind: string, done: number, total: number} | null} */
export const work = () => stored(WORK).answer?.work ?? null;

/** Follows the server's progress until that request is answered. @param {Promise<unknown>} asked */
export async function followWork(asked) {
  waiting++;
  outdate(WORK);
  await asked;
  waiting--;
  outdate();
}
