// Setting up between games or rounds: the steps that apply to this table, and one verdict.

import { icon } from "../../art.js";
import { page } from "../../bar.js";
import { button, confirm, warning } from "../../controls.js";
import { classes, h } from "../../dom.js";
import { openLobby } from "../../lobby/open.js";
import { pairing } from "../../sheets/devices.js";
import { go, inPlay, state } from "../../state.js";
import { listed, t } from "../../words.js";
import { cameraChoice, phoneCode } from "./cameras.js";
import { livePicture, startWindow, windowControls } from "./picture.js";
import { testRolls } from "./rolls.js";
import { canSetUp, latestStatus, stepButton, take } from "./status.js";
import { voiceStep, voiceTest } from "./voice.js";

/** @import { Child } from "../../dom.js" */
/** @import { Status, StepName, StepState } from "./types.js" */

/** @type {Record<StepName, (status: Status, done: boolean) => Child>} */
const CONTROLS = {
  camera: cameraChoice,
  window: windowControls,
  focus: () => stepButton("focus"),
  exposure: () => stepButton("lock-exposure"),
  picture: () => null,
  buttons: buttonTest,
  rolls: testRolls,
  voice: voiceTest,
};

export function setupPage() {
  return page(t("menu.setup"), "/", canSetUp() ? steps() : h("section.card", notNow()));
}

function notNow() {
  const { may_aim: mayAim, camera_kind: kind } = state.view;
  if (!state.device.paired) return pairing();
  const aim = button(t("setup.aim"), () => take({ do: "aim" }), { class: "primary" });
  return [h("p", t(mayAim ? "setup.between-rounds" : "setup.round-on")), mayAim && aim, kind === "page" && phoneCode()];
}

function steps() {
  const status = latestStatus();
  if (!status) return h("p", t("connecting"));
  const cards = [...status.steps, ...voiceStep()].map((step, index) => stepCard(step, index + 1, status));
  return h(
    "div.columns.setup",
    h("section.card.live", livePicture(status)),
    h("div.checklist", h("ol", cards), otherActions(status), verdict(status)),
  );
}

/**
 * @param {StepState} step
 * @param {number} number
 * @param {Status} status
 */
function stepCard({ name, done, optional }, number, status) {
  const mark = done ? h("small.done", icon("check"), t("setup.done")) : optional && h("small", t("setup.optional"));
  return h(
    "li.card",
    { key: name, "data-step": name },
    h("h2", `${number}. ${t(`setup.${name}.name`)}`, mark),
    h("p.hint", t(`setup.${name}.how`)),
    CONTROLS[name](status, done),
  );
}

/** @param {Status} status */
function buttonTest({ buttons }) {
  if (!buttons || buttons.fault) return warning(t("setup.pins-fault"));
  const lamps = /** @type {const} */ (["bid", "lift", "dial"]).map((part) => {
    const count = buttons[part];
    return h("li", { class: classes({ done: count }) }, icon(count ? "check" : "dots"), t(`key.${part}`), h("b", count));
  });
  return h("ul.lamps", lamps);
}

/** @param {Status} status */
function otherActions({ cameras, steps }) {
  const reset = () => confirm("reset", {}, () => take({ do: "reset" }));
  const offersWindow = steps.some((step) => step.name === "window");
  return (
    cameras.kind !== "none" &&
    h(
      "div.row",
      !offersWindow && button(t("setup.do.window"), startWindow, { class: "quiet" }),
      button(t("setup.reset"), reset, { class: "quiet" }),
    )
  );
}

/** @param {Status} status */
function verdict({ ready, steps, cameras }) {
  const open = steps.filter((step) => !step.done && !step.optional).map((step) => t(`setup.${step.name}.name`));
  const how = cameras.kind === "none" ? t("camera.none.advice") : t("setup.verdict.ready-how");
  return h(
    "section.card.outcome",
    { class: classes({ ready }) },
    h(
      "div",
      { role: "status" },
      h("h2", ready ? [icon("check"), t("setup.verdict.ready")] : t("setup.verdict.not-ready")),
      h("p", ready ? how : t("setup.verdict.open", { steps: listed(open) })),
    ),
    inPlay(state.view)
      ? button(t("setup.verdict.play-on"), () => go("/"), { class: "primary" })
      : button(t(ready ? "setup.verdict.start" : "setup.verdict.anyway"), openLobby, { class: ready ? "primary" : "" }),
  );
}
