// The page of the phone that is the camera. It sends one picture at a time, and never shows one.

import { request } from "../api.js";
import { cup } from "../art.js";
import { stayAwake } from "../awake.js";
import { button, warning } from "../controls.js";
import { h, patch } from "../dom.js";
import { follow } from "../link.js";
import { inPlay } from "../state.js";
import { has, loadLanguage, preferredLanguage, t } from "../words.js";
import { holdLens, nextPicture, openLens } from "./lens.js";

/** @import { View } from "../types.js" */

// Milliseconds
const SHORTEST_GAP = 35; // before the next picture, for a camera that is faster than it was asked to be
const PATIENCE = 2000;
const RETRY = 1000;

const path = `/api/frame?page=${Math.random().toString(36).slice(2)}`;
const pause = (/** @type {number} */ milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
let shown = "";

/** @param {string} status names an entry under "lens" @param {() => void} [retry] */
function show(status, retry) {
  if (status === shown) return;
  shown = status;
  const words = t(has(`lens.${status}`) ? `lens.${status}` : "lens.unreachable");
  const told = ["sending", "asking"].includes(status) ? h("p", { role: "status" }, words) : warning(words);
  const again = retry && button(t("lens.retry"), retry, { class: "primary" });
  const card = h("section.card.welcome", { "data-status": status }, cup(), h("h1", t("lens.title")), told, again);
  patch(/** @type {HTMLElement} */ (document.getElementById("app")), card);
}

/** Until the camera gives no more. */
async function sendPictures() {
  for (let picture; (picture = await nextPicture()); ) {
    const [{ refusal }] = await Promise.all([request(path, picture, PATIENCE), pause(SHORTEST_GAP)]);
    show(refusal?.kind ?? "sending");
    stayAwake();
    if (refusal) await pause(RETRY);
  }
}

/** Dice that were just read are in focus and well lit, so the lens is held from then on. @param {View} view */
function steadyLens(view) {
  const isAiming = view.notices.some((notice) => notice.kind === "aiming");
  if (!inPlay(view) || isAiming || view.cup === "unreadable") holdLens(false);
  else if (view.cup === "ready" && !view.away) holdLens(true);
}

await loadLanguage(preferredLanguage());
follow(steadyLens, () => {});
show(isSecureContext ? "asking" : "insecure");
while (isSecureContext) {
  try {
    await openLens();
    await sendPictures();
  } catch (error) {
    const isRefused = error instanceof Error && error.name === "NotAllowedError";
    await new Promise((resolve) => {
      show(isRefused ? "refused" : "no-camera", () => resolve(null));
      if (!isRefused) setTimeout(resolve, RETRY);
    });
  }
}
