// This evening's standings: the leaders beside the last verdict, and everyone in a sheet.

import { ask } from "../api.js";
import { cup, icon } from "../art.js";
import { button, confirm, openSheet, sheet } from "../controls.js";
import { h } from "../dom.js";
import { state } from "../state.js";
import { outdate, stored } from "../stored.js";
import { t } from "../words.js";

/** @import { GameView } from "../page-types.js" */
/** @typedef {{name: string, games: number, wins: number}} Standing */

const LEADERS = 5;

/** @returns {Standing[] | undefined} */
const standings = () => stored("/api/tonight").answer?.players;

/** Takes the cup's place once the game is over. @param {GameView} view */
export function tonightPanel(view) {
  const players = standings() ?? [];
  /** @param {Standing} standing */
  const row = ({ name, wins }) => h("span.leader", h("bdi", name), h("b", wins));
  return h(
    "button.tonight",
    { onclick: () => openSheet(tonightSheet) },
    h("span.prize", view.winner === null ? cup() : icon("crown")),
    h("span.heading", t("after.wins-tonight")),
    players.slice(0, LEADERS).map(row),
    players.length > LEADERS && h("small", t("after.more", { n: players.length - LEADERS })),
  );
}

export function tonightSheet() {
  const players = standings();
  const most = Math.max(1, ...(players ?? []).map((player) => player.wins));
  /** @param {Standing} standing */
  const row = ({ name, games, wins }) =>
    h(
      "li",
      h("span", h("b", h("bdi", name)), h("small", t("after.won", { wins, n: games }))),
      h("span.meter", { vars: { share: wins / most } }),
    );
  const end = () => confirm("end-evening", {}, () => ask("/api/tonight/end", {}).then(() => outdate()));
  return sheet(
    t("after.tonight"),
    players && (players.length ? h("ol.list.standings", players.map(row)) : h("p", t("after.nothing-tonight"))),
    h("p.hint", t("after.evening")),
    state.device.paired && Boolean(players?.length) && button(t("after.end-evening"), end),
  );
}
