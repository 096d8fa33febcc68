// BID and LIFT, as on the box. In the demo they press its pins.

import { numeral } from "../art.js";
import { classes, h } from "../dom.js";
import { send } from "../game.js";
import { facesOf, figure } from "../phrases.js";
import { may, ownGuest, state } from "../state.js";
import { t } from "../words.js";
import { hands, holdable } from "./demo.js";

const HINTS = { bid: "← B →", lift: "L" };

const actsFor = (name) => h("small", t("key.for", { name }));

/** An open roll that no camera saw is tapped in on the dice pad, which says that it was rolled too. */
export function bidKey(view) {
  const choice = view.dial ?? (view.takes_dice && view.press?.do === "roll" ? null : view.press);
  if (!choice && view.rules.bids === "spoken" && view.cup !== "offline") return null;
  const label = t(`key.${choice?.do ?? (view.rules.open ? "stand" : "bid")}`);
  const value = choice?.value && numeral(figure(choice.value, view.rules));
  const dialled = view.dial && h("small", t("key.press-now"));
  const roller = choice?.do === "roll" && actsFor(view.after_speaker ?? view.turn);
  const overridden = choice?.do === "bid" && view.turns.at(-1)?.heard.length > 0 && actsFor(view.claim?.player);
  const face = [h("span", label), value, dialled || roller || overridden];
  return key("bid", face, choice && command(choice), Boolean(overridden) && !view.dial);
}

/** A roll whose bid nobody registered can be lifted too, but the key doesn't invite it. */
export function liftKey(view) {
  const mayUnbid = state.device.paired ? view.unbid_lifter !== null : view.unbid_lifter === ownGuest()?.name;
  const unbid = !may("lift") && mayUnbid && !state.device.demo;
  const move = may("lift") ? !hands.shaking && { do: "lift" } : unbid && { do: "lift", unbid };
  const liftsFor = may("lift") && view.lifter !== view.turn && actsFor(view.lifter);
  return !view.rules.open && key("lift", [h("span", t("key.lift")), liftsFor], move, unbid);
}

/** A device that only watches still shows what the box's button would do. */
function key(name, face, move, faint = false) {
  const { demo, paired } = state.device;
  const held = hands.held.has(name);
  const action = demo ? holdable(name) : { onclick: () => send(move) };
  const hint = demo && h("kbd", { "aria-hidden": true }, HINTS[name]);
  const look = classes({ held, faint, lit: (move && !faint) || held });
  const props = { class: look, disabled: !(paired ? move || held : move && (move.unbid || may(move.do))), ...action };
  return h(`button.key.${name}`, props, face, hint);
}

function command(choice) {
  if (choice.do === "enter-bid") return { do: "enter", bid: choice.value };
  if (choice.do === "enter-dice") return { do: "enter", dice: facesOf(choice.value) };
  return choice.value ? choice : { do: choice.do };
}
