// One turn of the strip: give it to another player, change its bid, or say that it was no roll.

import { ask } from "../api.js";
import { button, closeSheet, sheet } from "../controls.js";
import { h } from "../dom.js";
import { send } from "../game.js";
import { shownName, withShownNames } from "../names.js";
import { figure, turnSentence } from "../phrases.js";
import { state, update } from "../state.js";
import { t } from "../words.js";

/** @import { GameView } from "../page-types.js" */
/** @import { TurnOptions, TurnView } from "../types.js" */

/**
 * Play goes on behind the sheet. It stays about that turn, and asks again what the rules allow.
 * @param {number} entry
 * @param {GameView["game"]} game
 */
export function turnSheet(entry, game) {
  /** @type {TurnOptions | undefined} */
  let options;
  let [askedAt, gone] = [-1, false];

  /** @param {number} seq */
  async function load(seq) {
    askedAt = seq;
    const answer = await ask(`/api/turns/${entry}`);
    if (askedAt !== seq) return;
    options = answer;
    update();
  }

  return () => {
    const view = /** @type {GameView} */ (state.view);
    const turn = view.turns.find((one) => one.entry === entry && !one.final);
    gone ||= !turn || view.game !== game; // for good: after an undo, another turn can get its number
    if (gone || !turn) return sheet(t("turn.strip"), h("p", t("error.no-such-turn")));
    if (askedAt !== view.seq) load(view.seq);
    return sheet(turnSentence(withShownNames(turn), view.rules), choices(turn, view, options));
  };
}

/**
 * What the rules refuse is disabled, not left out, so that nothing shifts under a finger.
 * @param {TurnView} turn
 * @param {GameView} view
 * @param {TurnOptions | undefined} options
 */
function choices(turn, { players, rules }, options) {
  /** @param {string | number} label @param {object} command @param {boolean | undefined} allowed @param {object} [look] */
  const choice = (label, command, allowed, look) => {
    const mend = async () => (await send({ ...command, entry: turn.entry })) && closeSheet();
    return button(h("bdi", label), mend, { key: label, disabled: !allowed, ...look });
  };
  /** @param {string} name @param {string} spec @param {Element[]} buttons */
  const group = (name, spec, buttons) => h("fieldset", { key: name }, h("legend", t(`turn.${name}`)), h(spec, buttons));

  const others = players
    .filter(({ name }) => name !== turn.player)
    .map(({ name, id }) => choice(shownName(name), { do: "assign", player: id }, options?.players.includes(name)));
  const bids = rules.ranking.map((bid) =>
    choice(figure(bid, rules), { do: "enter", bid }, options?.bids.includes(bid), { "aria-pressed": bid === turn.bid }),
  );
  const noRoll = choice(t("turn.no-roll"), { do: "carried" }, options?.carried, { class: "no-roll" });
  const mayChange = options?.carried || options?.bids.length || options?.players.some((name) => name !== turn.player);
  return h(
    "div.mending",
    turn.do !== "pass" && h("div.whose", group("give", "div.row", others), noRoll),
    turn.do !== "roll" && group(turn.bid ? "change-bid" : "tell-bid", "div.counts", bids),
    options && !mayChange && h("p.hint", t("turn.fixed")),
  );
}
