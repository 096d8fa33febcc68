// The live picture with its advice, and the circle that limits the view.

import { dice, icon } from "../../art.js";
import { button, warning } from "../../controls.js";
import { classes, h } from "../../dom.js";
import { update } from "../../state.js";
import { t } from "../../words.js";
import { stepButton, take } from "./status.js";

/** @import { Circle, Picture, Status } from "./types.js" */

/** @type {Circle} */
const MIDDLE = [0.5, 0.5, 0.5];
const SLIDERS = [
  { name: "across", min: 0 },
  { name: "down", min: 0 },
  { name: "size", min: 0.1 },
];

/** @type {Circle | null} the window while a slider is being moved */
let dragged = null;

/** @param {Status} status */
export function livePicture({ picture, trouble, cameras }) {
  if (picture) {
    const circle = dragged && h("span.ring", { vars: { across: dragged[0], down: dragged[1], size: dragged[2] } });
    return [h("div.frame", h("img", { src: picture.url, alt: t("setup.live") }), circle), adviceLine(picture)];
  }
  const why = t(trouble?.kind === "starting" && cameras.kind === "page" ? "setup.problem.no-phone" : `setup.problem.${trouble?.kind}`);
  const isFault = !["starting", "off"].includes(trouble?.kind ?? "");
  return [h("div.frame.blank", icon("off")), isFault ? warning(why) : h("p.advice", why)];
}

/** @param {Picture} picture */
function adviceLine({ advice, reason, pips }) {
  const good = !advice && !reason;
  const words = advice ? t(`setup.advice.${advice}`) : t(good ? "setup.advice.good" : `reason.${reason}`);
  return h("p.advice", { class: classes({ good }) }, h("span", words), pips.length > 0 && dice(pips));
}

export const startWindow = () => take({ do: "window", window: MIDDLE });

/** @param {Status} status */
export function windowControls(status) {
  const circle = dragged ?? status.window ?? MIDDLE;
  const save = async () => {
    await take({ do: "window", window: dragged });
    dragged = null;
    update();
  };
  const sliders = SLIDERS.map(({ name, min }, at) => {
    /** @param {{target: HTMLInputElement}} event */
    const oninput = ({ target }) => {
      dragged = /** @type {Circle} */ (circle.map((old, index) => (index === at ? Number(target.value) : old)));
      update();
    };
    const range = { type: "range", min, max: 1, step: 0.005, value: circle[at] };
    return h("label.slider", t(`setup.${name}`), h("input", { ...range, oninput, onchange: save }));
  });
  const whole = status.window && button(t("setup.do.no-window"), () => take({ do: "window", window: null }));
  return [h("div.row", stepButton("find-window"), whole), sliders];
}
