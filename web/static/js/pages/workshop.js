// Setting up the camera and the buttons, between games.

import { ask, request } from "../api.js";
import { dice, icon } from "../art.js";
import { page } from "../bar.js";
import { button, confirm, segments, warning } from "../controls.js";
import { classes, h } from "../dom.js";
import { dicePad } from "../pad.js";
import { pairing } from "../sheets/devices.js";
import { endGame } from "../sheets/menu.js";
import { inPlay, state, update } from "../state.js";
import { notices } from "../table/strip.js";
import { has, t } from "../words.js";

const POLL = 400; // milliseconds
const SLOWEST_STEP = 60000; // a focus sweep
const AXES = [
  ["across", 0],
  ["down", 0],
  ["size", 0.1],
]; // each with its least value

let look = null;
let looking = false;
let busy = null; // the step under way
let byHand = null; // the window while it is being moved

const atBench = () => location.pathname === "/setup" && state.device.paired && !inPlay(state.view);

export function workshopPage() {
  return page(t("menu.setup"), "/", atBench() ? bench() : h("section.card", closed()));
}

function closed() {
  return state.device.paired ? [h("p", t("setup.game-on")), button(t("menu.end"), endGame)] : pairing();
}

async function keepLooking() {
  looking = true;
  while (atBench()) {
    if (!busy && !document.hidden) look = (await request("/api/setup")).answer ?? look;
    update();
    await new Promise((resolve) => setTimeout(resolve, POLL));
  }
  [looking, look] = [false, null];
}

async function take(step) {
  if (busy) return;
  busy = step.do;
  update();
  look = (await ask("/api/setup", step, SLOWEST_STEP)) ?? look;
  [busy, byHand] = [null, null];
  update();
}

function bench() {
  if (!looking) keepLooking();
  if (!look) return h("p", t("connecting"));
  const { settings, picture } = look;
  const faults = notices(state.view);
  return [
    faults.length > 0 && h("ul.list", faults),
    h(
      "div.columns.bench",
      h("section.card.live", picture ? livePicture(picture) : noPicture()),
      h(
        "ol.steps",
        step("window", settings.window, stepButton("find-window"), sliders()),
        step("focus", settings.focus !== null, stepButton("focus")),
        step("exposure", settings.exposure !== null, stepButton("lock-exposure")),
        step("buttons", look.buttons?.bid && look.buttons.lift, buttonTest(look.buttons)),
        step("rolls", look.passed, testRolls()),
        h(
          "li",
          button(t("setup.reset"), () => confirm("reset", {}, () => take({ do: "reset" }))),
        ),
      ),
    ),
  ];
}

function step(name, done, ...body) {
  const title = h("h2", t(`setup.${name}.name`), Boolean(done) && h("small.done", icon("check"), t("setup.done")));
  return h("li.card", { key: name }, title, h("p.hint", t(`setup.${name}.how`)), body);
}

function stepButton(name) {
  const label = t(busy === name ? "setup.busy" : `setup.do.${name}`);
  return button(label, () => take({ do: name }), { disabled: Boolean(busy) || !look.picture });
}

function noPicture() {
  const { camera } = state.view;
  const advice = camera !== "none" && h("p.hint", t("setup.no-picture"));
  return [warning(camera ? t(`camera.${camera}.name`) : t("error.camera", look)), advice];
}

const windowNow = () => byHand ?? look.settings.window ?? [0.5, 0.5, 0.5];

function livePicture({ url, pips, reason, glare }) {
  const [across, down, size] = windowNow();
  const ring = byHand && h("span.ring", { vars: { across, down, size } });
  const seen = reason && has(`reason.${reason}`) ? t(`reason.${reason}`) : t("setup.sees");
  return [
    h("div.frame", h("img", { src: url, alt: t("setup.picture") }), ring),
    h("p.sides", h("span", seen), pips.length > 0 && dice(pips)),
    glare && warning(t("setup.glare")),
  ];
}

function sliders() {
  const slider = ([name, min], at) => {
    const oninput = (event) => {
      byHand = windowNow().map((old, index) => (index === at ? Number(event.target.value) : old));
      update();
    };
    const onchange = () => take({ do: "window", window: windowNow() });
    const props = { type: "range", min, max: 1, step: 0.005, value: windowNow()[at], disabled: !look.picture };
    return h("label.slider", t(`setup.${name}`), h("input", { ...props, oninput, onchange }));
  };
  return AXES.map(slider);
}

function buttonTest(buttons) {
  if (!buttons) return h("p", t("setup.no-pins"));
  if (buttons.fault) return warning(t("setup.pins-fault", { problem: buttons.fault }));
  const lamp = (part) =>
    h(
      "li",
      { class: classes({ done: buttons[part] }) },
      icon(buttons[part] ? "check" : "dots"),
      t(`key.${part}`),
      h("b", buttons[part]),
    );
  return h("ul.lamps", ["bid", "lift", "dial"].map(lamp));
}

function testRolls() {
  const sides = ["below", "above"].map((side) => [side, t(`setup.${side}`)]);
  const result = ({ dice: faces, finding }) =>
    h("li", { class: classes({ done: finding === "right" }) }, dice(faces), h("span.grow", t(`finding.${finding}`)));
  return [
    segments(t("setup.side"), sides, look.settings.seen_from, (side) => take({ do: "side", side })),
    look.picture && dicePad((faces) => take({ do: "test-roll", dice: faces })),
    look.tests.length > 0 && [h("ol.list.findings", look.tests.map(result).reverse()), stepButton("clear-tests")],
  ];
}
