// When this device is the table's microphone, and what every page says about that.

import { toast } from "../api.js";
import { icon } from "../art.js";
import { iconButton } from "../controls.js";
import { h } from "../dom.js";
import { beforeDrawing, inPlay, state, update } from "../state.js";
import { explain, language, t } from "../words.js";

/** @import { View } from "../types.js" */

/** @type {AbortController | undefined} */
let line;
/** @type {string | null} why it would not go on; names an entry under "microphone" */
let fault = null;
/** @type {(number | null)[]} */
export let tried = []; // what set-up's trial heard lately

/** @param {View} view */
const isByEar = (view) => inPlay(view) && view.rules?.bids === "heard";
export const isUnderstood = () => state.shelf.heard_in.includes(language());

/** What keeps this device from listening, before it has tried. */
export function obstacle() {
  if (!state.shelf.heard_in.length) return "not-installed";
  return !isUnderstood() ? "language" : !isSecureContext ? "insecure" : null;
}

/** It asks nobody's permission, and turns nothing on. */
export async function hasMicrophone() {
  const devices = (await navigator.mediaDevices?.enumerateDevices().catch(() => [])) ?? [];
  return devices.some((device) => device.kind === "audioinput");
}

/** Only ever after a tap. @param {"game" | "trial"} purpose */
export async function turnOn(purpose) {
  if (state.listening === purpose || obstacle()) return;
  turnOff();
  const { signal } = (line = new AbortController());
  tried = [];
  update({ listening: purpose });
  try {
    const { listen } = await import("./microphone.js");
    await listen({
      trial: purpose === "trial",
      signal,
      onHeard(bids) {
        if (String(bids) === String(tried)) return;
        tried = bids;
        update();
      },
      onRefused(refusal) {
        toast(explain(refusal));
        turnOff();
      },
      onLost: () => turnOff("none"),
    });
  } catch (error) {
    if (!signal.aborted) turnOff(error instanceof Error && error.name === "NotAllowedError" ? "refused" : "none");
  }
}

/** @param {string | null} why */
export function turnOff(why = null) {
  line?.abort();
  fault = why;
  update({ listening: null });
}

/** For the device that has just started a game. */
export const listenToNewGame = () => isByEar(state.view) && state.device.paired && turnOn("game");

beforeDrawing(() => {
  const { listening, view, device } = state;
  if (!listening) return;
  const isWanted = listening === "game" ? isByEar(view) : location.pathname === "/setup" && !inPlay(view);
  if (!(isWanted && device.paired && isUnderstood())) turnOff();
});

/** Why no bid is heard now, if none is. @param {View} view */
export function whyDeaf({ microphone }) {
  if (microphone !== "off") return microphone === "on" ? null : t(`microphone.${microphone}`);
  if (state.listening) return t("microphone.asking");
  return t(`microphone.${state.device.paired ? (obstacle() ?? fault ?? "off") : "unheard"}`);
}

/** @param {View} view */
export function deafNotice(view) {
  const why = isByEar(view) && whyDeaf(view);
  return why && `${why} ${t("microphone.play-on")}`;
}

/** In the bar: a switch where this device can listen, and else a sign that another does. */
export function microphoneSign() {
  const { view, listening, device } = state;
  if (listening) return iconButton("microphone", t("microphone.turn-off"), () => turnOff(), { class: "ear live" });
  const sign = { role: "img", "aria-label": t("microphone.elsewhere"), title: t("microphone.elsewhere") };
  if (view.microphone !== "off") return h("span.ear.live", sign, icon("microphone"));
  const mayListen = isByEar(view) && device.paired && !obstacle();
  return mayListen && iconButton("microphone", t("microphone.turn-on"), () => turnOn("game"), { class: "ear" });
}
