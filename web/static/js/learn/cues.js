// One line of explanation, the first time that this device sees each thing happen.

import { figure, MIA, nickname, stakeOf, valueOf } from "../phrases.js";
import { recall, remember, state, update, watch } from "../state.js";
import { t } from "../words.js";

/** @import { GameView } from "../page-types.js" */
/** @import { Rules } from "../types.js" */

const TIME_TO_READ = 6000; // milliseconds

/** The bid and the roll that everyone can see. @param {GameView} view */
const onShow = ({ bid, dice, verdict, results }) =>
  [bid, dice && valueOf(dice), verdict?.bid, verdict?.roll, results.at(-1)?.roll].flatMap((value) => value ?? []);

/** @param {Rules} rules @param {number} value */
const isHighDouble = ({ ranking }, value) => value % 11 === 0 && ranking.indexOf(value) > ranking.indexOf(65);

/**
 * When each is due, the most pressing first.
 * @type {Record<string, (view: GameView) => unknown>}
 */
const CUES = {
  mia: (view) => onShow(view).includes(MIA),
  double: (view) => onShow(view).some((value) => isHighDouble(view.rules, value)),
  out: ({ players }) => players.some((player) => player.lives === 0),
  lost: ({ verdict }) => verdict?.loser,
  passed: ({ claim }) => claim?.passed,
  "roll-off": ({ tied }) => tied.length,
  "own-up": ({ own_ups }) => own_ups.length,
  bid: ({ claim, shake_for }) => claim && !shake_for, // the Pi's blind bid leaves the primer its room
  hidden: ({ phase, rolls }) => phase === "bidding" && rolls,
  open: ({ phase, dice }) => phase === "open" && dice,
  turns: ({ turns }) => state.device.paired && turns.length > 1,
};

const seen = new Set(recall("cues")?.split(" "));
/** @type {{name: string, game: number | null, read: boolean} | null} */
let current = null;

/** @param {GameView} view */
export function cue({ game, rules, over }) {
  if (current?.game !== game || over) return null;
  const stake = stakeOf(rules);
  const kind = rules.lives === null ? "counted" : ["letters", "lives"].includes(stake) ? stake : "left";
  const values = { name: nickname(MIA, rules), low: figure(11, rules), high: figure(66, rules) };
  return t(current.name === "lost" ? `cue.lost.${kind}` : `cue.${current.name}`, values);
}

/** A cue stays while its thing does, and long enough to be read, unless something new happens. */
function follow() {
  const view = /** @type {GameView} */ (state.view);
  if (!view?.rules || view.over || !document.querySelector(".table")) return;
  const name = Object.keys(CUES).find((one) => !seen.has(one) && CUES[one](view));
  const holds = current?.game === view.game && CUES[current.name](view);
  if (name && (!holds || current?.read)) start(name, view.game);
  else if (current?.read && !holds) {
    current = null;
    update();
  }
}

/** @param {string} name @param {number | null} game */
function start(name, game) {
  const started = { name, game, read: false };
  current = started;
  remember("cues", [...seen.add(name)].join(" "));
  setTimeout(() => {
    started.read = true;
    update();
  }, TIME_TO_READ);
  update();
}

export const startCues = () => watch(follow);
