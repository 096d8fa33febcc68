// BID and LIFT, as on the box. In the demo they press its pins.

import { numeral } from "../art.js";
import { classes, h } from "../dom.js";
import { send } from "../game.js";
import { facesOf, figure } from "../phrases.js";
import { may, state } from "../state.js";
import { t } from "../words.js";
import { hands, holdable } from "./demo.js";

const HINTS = { bid: "← B →", lift: "L" };

export function bidKey(view) {
  const choice = view.dial ?? (takesDice(view) ? null : view.press);
  const label = t(`key.${choice?.do ?? (view.rules.open ? "stand" : "bid")}`);
  const value = choice?.value && numeral(figure(choice.value, view.rules));
  return key("bid", [h("span", label), value], choice && command(choice));
}

export function liftKey(view) {
  const liftsFor = may("lift") && view.lifter !== view.turn && h("small", h("bdi", view.lifter));
  return !view.rules.open && key("lift", [h("span", t("key.lift")), liftsFor], may("lift") && { do: "lift" });
}

/** A device that only watches still shows what the box's button would do. */
function key(name, face, move) {
  const { demo, paired } = state.device;
  const held = hands.held.has(name);
  const action = demo ? holdable(name) : { onclick: () => send(move) };
  const hint = demo && h("kbd", { "aria-hidden": true }, HINTS[name]);
  const props = { class: classes({ held, lit: move || held }), disabled: !paired || !(move || held), ...action };
  return h(`button.key.${name}`, props, face, hint);
}

/** An open roll that no camera saw is tapped in on the dice pad, which says that it was rolled too. */
const takesDice = (view) => view.press?.do === "roll" && view.phase !== "bidding";

function command(choice) {
  if (choice.do === "enter-bid") return { do: "enter", bid: choice.value };
  if (choice.do === "enter-dice") return { do: "enter", dice: facesOf(choice.value) };
  return choice.value ? choice : { do: choice.do };
}
