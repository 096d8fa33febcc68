// Three bids from a seat, and what the table made of them.

import { icon, numeral } from "../../art.js";
import { button, warning } from "../../controls.js";
import { classes, h, range } from "../../dom.js";
import { obstacle, tried, turnOff, turnOn, whyDeaf } from "../../hearing/hearing.js";
import { state } from "../../state.js";
import { t } from "../../words.js";

/** @import { StepState } from "./types.js" */

const BIDS = 3;
let asked = false; // whether anyone has tapped the button; until then, "off" is no news

/** It is this device's step and not the table's, so the server doesn't list it. @returns {StepState[]} */
export function voiceStep() {
  const done = tried.filter(Boolean).length === BIDS;
  return state.shelf.heard_in.length ? [{ name: "voice", done, optional: true }] : [];
}

export function voiceTest() {
  const on = state.listening === "trial";
  const why = (asked || obstacle()) && whyDeaf(state.view);
  const toggle = () => {
    asked = !on;
    return on ? turnOff() : turnOn("trial");
  };
  /** @param {number} at */
  const lamp = (at) => {
    const bid = tried[at];
    return h("li", { class: classes({ done: bid }) }, bid ? numeral(bid) : bid === null ? t("setup.voice.unsure") : icon("dots"));
  };
  return [
    !obstacle() && button(t(on ? "microphone.turn-off" : "microphone.turn-on"), toggle, { symbol: "microphone" }),
    why && warning(why),
    (on || tried.length > 0) && h("ul.lamps.bids", { "aria-live": "polite" }, range(0, BIDS - 1).map(lamp)),
  ];
}
