// For a tablet that lies flat: the turn, the bid and the lives again, upside down.

import { dice, numeral } from "../art.js";
import { classes, h } from "../dom.js";
import { costSentence, figure } from "../phrases.js";
import { state } from "../state.js";
import { t } from "../words.js";
import { shownValue, shownVerdict } from "./board.js";
import { whatNext } from "./headline.js";
import { lives } from "./seats.js";

export function farSide(view) {
  const { name, prompt } = whatNext(view);
  const seat = (player) =>
    h("li", { class: classes({ turn: player.name === view.turn }) }, h("bdi", player.name), lives(player, view.rules));
  return h(
    "div.far-side",
    { "aria-hidden": true },
    h("div.far-turn", h("b", h("bdi", name)), h("p", prompt)),
    h("div.far-value", middle(view)),
    h("ul", view.players.map(seat)),
  );
}

function middle(view) {
  const verdict = !state.suspense && shownVerdict(view);
  if (verdict) {
    const words = h("p", h("b", t(`stamp.${verdict.why}`)), costSentence(verdict, view.rules));
    return [words, verdict.dice && dice(verdict.dice)];
  }
  const { value, caption } = shownValue(view);
  return [h("p", caption), value && numeral(figure(value, view.rules))];
}
