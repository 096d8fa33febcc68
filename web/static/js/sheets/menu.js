// The menu, and the rules in force.

import { ask, toast } from "../api.js";
import { button, closeSheet, confirm, download, link, openSheet, segments, sheet } from "../controls.js";
import { h } from "../dom.js";
import { send } from "../game.js";
import { openPrimer } from "../learn/learn.js";
import { openLobby } from "../lobby/open.js";
import { gameTitle } from "../lobby/rule-sets.js";
import { sheetOnDemand } from "../on-demand.js";
import { rulebook } from "../phrases.js";
import { isGuest, may, remember, state, update } from "../state.js";
import { language, LANGUAGES, loadLanguage, t } from "../words.js";
import { devicesSheet } from "./devices.js";
import { madeRule } from "./made-rules.js";

const withTonight = sheetOnDemand(() => import("../after/tonight.js"), "after");
const withPlayers = sheetOnDemand(() => import("./players.js"));
const withPhones = sheetOnDemand(() => import("../guests/sheets.js"), "phones");
const phoneSheet = (name) => () => withPhones((sheets) => sheets[name]());
const mayBeSecure = () => !isSecureContext && state.device.secure_addresses.length > 0;

export function menuSheet() {
  const group = (title, ...items) => items.some(Boolean) && [h("h3", title), h("div.tiles", items)];
  const opens = (label, next) => button(label, () => openSheet(next));
  const voidRound = async () => (await send({ do: "void" })) && closeSheet();
  const { game, over } = state.view;
  const file = (what) => over && state.device.paired && download(t(`history.${what}`), `/api/games/${game}/${what}`);
  return sheet(
    t("menu.title"),
    group(
      t("menu.game"),
      state.view.rules && opens(t("menu.rules"), rulesSheet),
      state.view.rules && button(t("learn.title"), () => openPrimer(state.view.rules)),
      may("join") && opens(t("menu.players"), () => withPlayers(({ playersSheet }) => playersSheet())),
      may("void") && button(t("menu.void"), voidRound),
      may("end") && button(t("menu.end"), endGame),
      may("new") && button(t("menu.new"), openLobby),
      file("record"),
      file("report"),
    ),
    group(
      t("menu.table"),
      opens(t("after.tonight"), () => withTonight(({ tonightSheet }) => tonightSheet())),
      link(t("menu.history"), "/history"),
      state.device.paired && link(t("menu.setup"), "/setup"),
      !isGuest() && opens(t("menu.devices"), devicesSheet),
      state.device.paired && !state.device.demo && opens(t("menu.guests"), phoneSheet("guestsSheet")),
      state.device.paired && mayBeSecure() && opens(t("menu.secure"), phoneSheet("secureSheet")),
      button(t("menu.flat"), toggleFlat, { symbol: "flat", "aria-pressed": state.flat }),
      button(t("menu.chances"), toggleChances, { symbol: "help", "aria-pressed": state.chances }),
      state.device.paired && state.device.can_shut_down && button(t("menu.shut-down"), shutDown),
    ),
    h("h3", t("menu.language")),
    segments(t("menu.language"), Object.entries(LANGUAGES), language(), chooseLanguage),
  );
}

function endGame() {
  const { game } = state.view;
  confirm("end", {}, () => state.view.game === game && send({ do: "end" }));
}

const shutDown = () => confirm("shut-down", {}, () => ask("/api/shutdown", {}));

function chooseLanguage(code) {
  remember("language", code);
  loadLanguage(code).then(update, () => toast(t("error.unreachable")));
}

function toggleFlat() {
  remember("flat", !state.flat);
  update({ flat: !state.flat, sheet: null });
}

function toggleChances() {
  remember("chances", !state.chances);
  update({ chances: !state.chances, sheet: null });
}

export const ruleList = (rules) =>
  h(
    "ul.rulebook",
    rulebook(rules).map((sentence) => h("li", sentence)),
  );

export function rulesSheet() {
  const { rules, made_rules: made } = state.view;
  if (!rules) return null;
  const madeUp = made.length > 0 && [h("h3", t("messages.made")), h("div.list", made.map(madeRule))];
  return sheet(gameTitle(rules), ruleList(rules), madeUp);
}
