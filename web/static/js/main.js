// Starts the page, and draws the screen that the address and the game call for.

import { refresh } from "./api.js";
import { cup } from "./art.js";
import { stayAwake } from "./awake.js";
import { closeSheet, toastLine, warning } from "./controls.js";
import { h, patch } from "./dom.js";
import { loseTouch, receive } from "./game.js";
import { startCues } from "./learn/cues.js";
import { follow } from "./link.js";
import { onDemand } from "./on-demand.js";
import { hasSeat, inPlay, isGuest, showsLobby, state, update, watch } from "./state.js";
import { startDemo } from "./table/demo.js";
import { listenToKeys } from "./table/keyboard.js";
import { guardTaps } from "./taps.js";
import { loadLanguage, preferredLanguage, t } from "./words.js";

const app = document.getElementById("app");
const dialog = document.getElementById("sheet");
const withTable = onDemand(() => import("./table/table.js"));
const withLobby = onDemand(() => import("./lobby/lobby.js"), "phones");
const withJoin = onDemand(() => import("./guests/join.js"), "phones");
const withSetup = onDemand(() => import("./pages/setup/page.js"), "setup", "phones");
const withHistory = onDemand(() => import("./pages/history.js"), "history");

function screen() {
  if (location.pathname === "/setup") return withSetup(({ setupPage }) => setupPage());
  if (location.pathname === "/history") return withHistory(({ historyPage }) => historyPage());
  if (showsLobby()) return withLobby(({ lobby }) => lobby());
  if (isGuest() && !hasSeat()) return withJoin(({ joinPage }) => joinPage());
  if (state.view.game === null) return withLobby(({ waitingRoom }) => waitingRoom());
  return withTable(({ table }) => table());
}

function draw() {
  if (!(state.view && state.device && state.shelf))
    return patch(app, h("main.splash", cup(), h("h1", t("connecting"))));
  if (state.device.paired && inPlay(state.view)) stayAwake();
  const sheet = state.sheet?.();
  app.classList.toggle("stale", !state.online);
  patch(app, screen(), !state.online && h("div.lost", warning(t("offline"))), !sheet && toastLine());
  const before = dialog.firstChild;
  patch(dialog, sheet, sheet && toastLine());
  if (sheet && !dialog.open) dialog.showModal();
  else if (dialog.firstChild !== before) dialog.querySelector("button")?.focus(); // the old sheet took the focus along
  if (!sheet && dialog.open) dialog.close();
}

await loadLanguage(preferredLanguage());
dialog.addEventListener("cancel", closeSheet);
dialog.addEventListener("click", (event) => event.target === dialog && closeSheet());
addEventListener("popstate", closeSheet);
guardTaps();
watch(draw);
startCues();
startDemo();
listenToKeys();
follow(receive, loseTouch, () => refresh("device"));
update();
