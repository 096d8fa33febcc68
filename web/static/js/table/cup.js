// What the camera is doing.

import { cup, dice, icon } from "../art.js";
import { button } from "../controls.js";
import { classes, h } from "../dom.js";
import { send } from "../game.js";
import { cameraAdvice } from "../phrases.js";
import { may, state } from "../state.js";
import { has, t } from "../words.js";
import { grip, hands, handsOnCup } from "./demo.js";
import { moment } from "./moments.js";

const SYMBOLS = { ready: "check", unreadable: "warning", offline: "off" };

export function cupPanel(view) {
  const demo = state.device.demo && state.device.paired;
  const { shaking, off } = hands;
  const peeked = hands.peeked ?? (off && !state.suspense && (view.dice ?? (!view.rolls && view.verdict?.dice)));
  const mayCheer = !shaking && !hands.peeked && (!view.away || state.moments[0]?.turn); // the cup is gathered up meanwhile
  return h(
    "div.cup",
    { class: `${view.cup} ${classes({ shaking, peeked: peeked || off })}` },
    h("div.scene", demo ? grip(view) : {}, peeked && dice(peeked), cup(), mayCheer && moment()),
    h(
      "div.reading",
      { role: "status" },
      h("b", view.cup in SYMBOLS && icon(SYMBOLS[view.cup]), label(view)),
      h("p", detail(view)),
    ),
    h("div.handles", demo ? handsOnCup(view) : missed(view)),
  );
}

function label(view) {
  if (hands.shaking) return t("cup.shaking");
  if (view.away && view.cup === "ready") return t("cup.away");
  if (view.camera) return t(`camera.${view.camera}.name`);
  return view.cup !== "waiting" && t(`cup.${view.cup}`); // the headline already asks for the roll
}

function detail(view) {
  const most = view.roll_limit;
  const toCome = ["open", "trying"].includes(view.phase) && view.actions.includes("roll") && t("cup.rolls-ahead", { n: most });
  const counted = view.rolls > 0 ? most > 1 && t("cup.rolls", { n: view.rolls, most }) : toCome;
  if (view.camera) return counted || (view.camera !== "none" && cameraAdvice(view));
  if (view.cup === "unreadable")
    return t(has(`reason.${view.cup_reason}`) ? `reason.${view.cup_reason}` : "reason.unseen");
  return counted;
}

function missed(view) {
  const unseenRoll = () => send({ do: "roll", dice: null });
  return may("roll") && view.may_be_missed && button(t("move.missed"), unseenRoll, { class: "quiet" });
}
