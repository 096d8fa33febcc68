// Starts the page, and draws the screen that the address and the game call for.

import { cup } from "./art.js";
import { closeSheet, toastLine, warning } from "./controls.js";
import { h, patch } from "./dom.js";
import { loseTouch, receive } from "./game.js";
import { startCues } from "./learn/cues.js";
import { follow } from "./link.js";
import { onDemand } from "./on-demand.js";
import { atLobby, state, update, watch } from "./state.js";
import { startDemo } from "./table/demo.js";
import { listenToKeys } from "./table/keyboard.js";
import { guardTaps } from "./taps.js";
import { loadLanguage, preferredLanguage, t } from "./words.js";

const app = document.getElementById("app");
const dialog = document.getElementById("sheet");
const withTable = onDemand(() => import("./table/table.js"));
const withLobby = onDemand(() => import("./lobby/lobby.js"));
const withSetup = onDemand(() => import("./pages/setup/page.js"), "setup");
const withHistory = onDemand(() => import("./pages/history.js"), "history");

function screen() {
  if (location.pathname === "/setup") return withSetup(({ setupPage }) => setupPage());
  if (location.pathname === "/history") return withHistory(({ historyPage }) => historyPage());
  if (state.view.game !== null && !(atLobby() && state.device.paired)) return withTable(({ table }) => table());
  return withLobby(({ lobby, waitingRoom }) => (state.device.paired ? lobby() : waitingRoom()));
}

function draw() {
  if (!(state.view && state.device && state.shelf))
    return patch(app, h("main.splash", cup(), h("h1", t("connecting"))));
  const sheet = state.sheet?.();
  app.classList.toggle("stale", !state.online);
  patch(app, screen(), !state.online && h("div.lost", warning(t("offline"))), !sheet && toastLine());
  patch(dialog, sheet, sheet && toastLine());
  if (sheet && !dialog.open) dialog.showModal();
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
follow(receive, loseTouch);
update();
