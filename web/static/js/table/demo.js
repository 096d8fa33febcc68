// The hands of a player who has no hardware: shaking, peeking and pressing, by pointer or by keyboard.

import { request } from "../api.js";
import { classes, h } from "../dom.js";
import { isPi, may, state, update, watch } from "../state.js";
import { rest, resting } from "../taps.js";
import { t } from "../words.js";
import { nextStep } from "./headline.js";

const SETTLING = 5000; // milliseconds that the reader gets, before the cup may be shaken again
const PI_WAITS = { plain: 500, onlookers: 2500, verdict: 5000 };
const GLANCE = 900; // a mere click peeks for this long

export const hands = { shaking: false, peeked: null, off: false, held: new Set() };
let shakenAt, lookedAt, piTimer, piDueAt, settleTimer, glanceTimer;
let queue = Promise.resolve();

/** In order, or a release could overtake its press. */
const act = (body) => (queue = queue.then(() => request("/api/demo", body)));

const atTable = () => state.device?.demo && state.device.paired && !state.sheet && document.querySelector(".table");
const ownTurn = (view) => !isPi(view, view.turn) && !hands.shaking && !view.camera;
const mayShake = (view) => may("roll") && ownTurn(view) && nextStep(view) !== "thinking";
const mayPeek = (view) => ownTurn(view) && view.phase === "bidding" && view.rolls > 0;
const mayKeep = (view) => mayShake(view) && view.cup === "ready" && view.rolls > 0 && view.rolls < view.roll_limit;
const mayUncover = (view) => hands.off || (!hands.shaking && !view.camera && (may("lift") || view.phase === "lifted"));

export function handsOnCup(view) {
  const unseen = mayPeek(view) && lookedAt !== view.seq;
  const due = !view.asking && (!view.rolls || view.phase !== "bidding" || (view.speaker && !unseen));
  const handle = (label, key, enabled, primary, action) =>
    h(
      "button.button",
      { key, class: classes({ primary: enabled && primary }), disabled: !enabled, ...action },
      h("span", label),
      h("kbd", { "aria-hidden": true }, key),
    );
  const keep = (label, which) => handle(t(label), which + 1, true, false, { onclick: () => shake(which) });
  return [
    handle(t("demo.shake"), "S", mayShake(view), due, { onclick: () => shake() }),
    view.phase === "bidding" &&
      (mayPeek(view) || !mayUncover(view)) &&
      handle(t("demo.peek"), "P", mayPeek(view), unseen, holdable("peek")),
    mayUncover(view) && handle(t(hands.off ? "demo.cover" : "demo.uncover"), "O", true, false, { onclick: moveCup }),
    mayKeep(view) && h("div.keep", keep("demo.keep-high", 0), keep("demo.keep-low", 1)),
  ];
}

/** A newcomer reaches for the cup itself, so it does what is due. */
export function grip(view) {
  return mayPeek(view) ? holdable("peek") : { onclick: () => mayShake(view) && !resting() && shake() };
}

/** `kept` is 0 to keep the higher die out of the shake, 1 for the lower. */
async function shake(kept) {
  if (hands.shaking) return;
  shakenAt = state.view.seq;
  Object.assign(hands, { shaking: true, peeked: null, off: false });
  update();
  const faces = kept === undefined ? [] : (state.view.dice ?? (await request("/api/demo/peek")).answer?.dice ?? []);
  const { refusal } = await act({ do: "shake", keep: faces[kept] ?? null });
  if (hands.shaking) settleTimer = setTimeout(stopShaking, refusal ? PI_WAITS.plain : SETTLING);
}

/** Off, or back on. */
async function moveCup() {
  const off = !hands.off;
  if (!(await act({ do: off ? "uncover" : "cover" })).refusal) hands.off = off;
  update();
}

function stopShaking() {
  clearTimeout(settleTimer);
  hands.shaking = false;
  piDueAt = null;
  update();
}

export function holdable(name) {
  const onpointerdown = (event) => {
    if (event.button !== 0 || event.currentTarget.disabled) return;
    press(name);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => release(name), { once: true });
  };
  const byKey = (action) => (event) => {
    if (![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (!event.repeat) action(name);
  };
  const oncontextmenu = (event) => event.preventDefault();
  return { onpointerdown, oncontextmenu, onkeydown: byKey(press), onkeyup: byKey(release), "data-quick": true };
}

async function press(name) {
  if (hands.held.has(name) || (name === "peek" ? !mayPeek(state.view) : resting())) return;
  hands.held.add(name);
  update();
  if (name !== "peek") return act({ do: "press", button: name });
  const { seq } = state.view;
  const { answer } = await request("/api/demo/peek");
  if (state.view.seq !== seq) return;
  [hands.peeked, lookedAt] = [answer?.dice, seq];
  clearTimeout(glanceTimer);
  glanceTimer = setTimeout(() => {
    glanceTimer = null;
    if (!hands.held.has("peek")) cover();
  }, GLANCE);
  update();
}

function release(name) {
  if (!hands.held.delete(name)) return;
  if (name !== "peek") {
    act({ do: "release", button: name });
    rest();
  } else if (!glanceTimer) cover();
  update();
}

function cover() {
  hands.peeked = null;
  update();
}

const KEYS = {
  p: () => press("peek"),
  o: (view) => mayUncover(view) && moveCup(),
  s: (view) => mayShake(view) && shake(),
  1: (view) => mayKeep(view) && shake(0),
  2: (view) => mayKeep(view) && shake(1),
};

function onKeyDown(event) {
  if (!atTable() || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  if (!event.repeat) KEYS[event.key.toLowerCase()]?.(state.view);
}

function keepUp() {
  const { view } = state;
  if (!view || !state.device?.demo) return;
  if (hands.shaking && view.seq !== shakenAt && view.cup_reason !== "one-die") stopShaking();
  if (hands.peeked && view.seq !== lookedAt) cover();
  const isBusy = state.suspense || state.picking || state.faceDown.length > 0 || hands.shaking;
  const due = atTable() && !document.hidden && !view.over && !view.camera && !isBusy;
  const dueAt = due && isPi(view, view.turn) && ["shake-for-pi", "try"].includes(nextStep(view)) ? view.seq : null;
  if (dueAt === piDueAt) return;
  piDueAt = dueAt;
  clearTimeout(piTimer);
  const wait = PI_WAITS[view.dice || may("lift") ? "onlookers" : view.verdict ? "verdict" : "plain"];
  if (dueAt !== null) piTimer = setTimeout(() => shake(), wait);
}

export function startDemo() {
  watch(keepUp);
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", (event) => event.key.toLowerCase() === "p" && release("peek"));
  addEventListener("blur", () => [...hands.held].forEach(release));
}
