// The one answer that judges a lift. It takes the place of the ladder and the keys.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { send } from "../game.js";
import { MIA, spoken, valueOf, written } from "../phrases.js";
import { isOpen, may, mayMend, state } from "../state.js";
import { t } from "../words.js";
import { bidKey } from "./keys.js";
import { openPicker } from "./picker.js";

/** @import { GameView } from "../page-types.js" */
/** @import { ClaimView, Decide, LiftAnswer } from "../types.js" */
/** @typedef {GameView & {decide: Decide, claim: ClaimView}} Deciding */

/** @param {Deciding} view */
export function decision(view) {
  const dialled = view.dial ? [bidKey(view)] : []; // BID would enter that value, so it must show
  const answers = [...view.decide.answers.map((answer) => answerKey(answer, view)), ...dialled];
  const outcomes = h("div.outcomes", { vars: { answers: answers.length } }, answers);
  return h("div.deck.deciding", { key: "deciding" }, outcomes, may("enter") && otherWays(view));
}

/** @param {LiftAnswer} answer @param {Deciding} view */
function answerKey(answer, view) {
  const { holds, bid, dice, loser, penalty, whole_drink } = answer;
  const drinksUp = whole_drink && view.rules.stake !== "points";
  const pays = t(drinksUp ? "decide.drinks-up" : "decide.pays", { name: loser, n: penalty });
  const onclick = () => send({ do: "enter", holds, bid: bid ?? undefined, dice: dice ?? undefined });
  const pressed = boxButton(answer, view);
  return h(
    "button.pays",
    { class: holds ? "held" : "bluffed", disabled: !may("enter"), onclick },
    h("span", `${condition(answer, view)}: `),
    h("b", pays),
    pressed && h("small", { "aria-hidden": true }, t(`key.${pressed}`)),
  );
}

/** The box's button that gives the same answer. @param {LiftAnswer} answer @param {Deciding} view */
function boxButton({ holds, bid, dice }, { press, dial, rules }) {
  const { paired, buttons, demo } = state.device ?? {};
  if (press?.do !== "holds" || bid || dice || !(paired && (buttons || demo))) return null;
  return holds ? !dial && "bid" : (rules.lifts === "seen" || !isOpen("lift")) && "lift";
}

/** What must be so for that answer. @param {LiftAnswer} answer @param {Deciding} view */
function condition(answer, { decide, dice, claim, rules }) {
  const way = `${answer.holds ? "holds" : "bluff"}-${decide.test === "exact" ? "exact" : "at-least"}`;
  const top = { name: claim.player, value: spoken(MIA, rules) };
  if (answer.dice) return t("decide.dice.holds-exact", top);
  if (answer.bid) return t("decide.said.holds-exact", top);
  if (dice && (decide.against || !decide.answers.some((other) => other.holds))) {
    // All that matters is whether the bid was the highest.
    const isPlain = answer.holds || decide.answers.some((other) => other.bid);
    return t(isPlain ? "decide.said.bluff-exact" : "decide.said.holds-exact", top);
  }
  if (dice) return t(`decide.said.${way}`, { name: decide.said_by, value: written(valueOf(dice), rules) });
  if (decide.against) return t(`decide.dice.${way}`, { value: written(decide.against, rules) });
  return t(answer.holds ? "decide.holds" : "decide.bluff");
}

/** The exact value, the moves of a round that has begun meanwhile, and another roller. @param {Deciding} view */
function otherWays({ decide, asking, claim, rules }) {
  /** @param {string} label @param {() => unknown} act */
  const way = (label, act) => button(h("bdi", label), act, { class: "quiet", key: label });
  /** @param {string} player */
  const roller = (player) => way(player, () => send({ do: "assign", player, entry: decide.entry }));
  const whose = t("decide.not-theirs", { name: claim.roller });
  return h(
    "div.other-ways",
    asking === "dice"
      ? way(t("decide.exact-dice"), () => openPicker("dice"))
      : way(t("decide.exact-bid"), () => openPicker("told")),
    may("bid") && rules.bids === "pressed" && way(t("decide.next-bid"), () => openPicker("bid")),
    may("lift") && way(t("key.lift"), () => send({ do: "lift" })),
    mayMend() &&
      decide.others.length > 0 &&
      h("div.rollers", { role: "group", "aria-label": whose }, h("small", whose), decide.others.map(roller)),
  );
}
