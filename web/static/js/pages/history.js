// Finished games: statistics, the list of games, and deleting.

import { ask } from "../api.js";
import { icon } from "../art.js";
import { page } from "../bar.js";
import { button, confirm, download, iconButton, link, warning } from "../controls.js";
import { h } from "../dom.js";
import { unseat } from "../lobby/draft.js";
import { isDeleted, isSameName, shownName } from "../names.js";
import { onDemand } from "../on-demand.js";
import { inPlay, state, update } from "../state.js";
import { followWork, stored, work } from "../stored.js";
import { explain, language, t } from "../words.js";
import { fairDice } from "./fair-dice.js";

const withRecap = onDemand(() => import("./recap.js"), "recap");
const LONGEST_DELETION = 3_600_000; // milliseconds
let deleting = null; // the kind of work that this page has asked for

function loaded(path, draw) {
  const { answer, refusal } = stored(path);
  return answer ? draw(answer) : refusal && warning(explain(refusal));
}

export function historyPage() {
  const game = new URLSearchParams(location.search).get("game");
  if (/^\d+$/.test(game)) {
    const back = Number(game) === state.view.game ? "/" : "/history";
    const body = withRecap(({ recap }) => loaded(`/api/games/${game}/recap`, recap));
    return page(t("over.recap"), back, body);
  }
  return page(
    t("menu.history"),
    "/",
    loaded("/api/statistics", (answer) => [statistics(answer), fairDice(answer.dice)]),
    loaded("/api/games", (answer) => [games(answer), abandoned(answer)]),
    progress(work() ?? (deleting && { kind: deleting })),
  );
}

function progress(work) {
  if (!work) return null;
  const label = t(`history.work.${work.kind}`);
  const amount = work.total > 0 && { value: work.done, max: work.total };
  const bar = h("progress", { key: Boolean(amount), "aria-label": label, ...amount });
  return h("div.work", { role: "status" }, h("b", label), bar);
}

const mayDelete = () => state.device.paired && !inPlay(state.view) && !deleting;

async function forget(what) {
  const asked = ask("/api/forget", what, LONGEST_DELETION);
  deleting = what.player ? "forgetting" : "deleting";
  await followWork(asked);
  deleting = null;
  if ((await asked) && what.player) unseat(what.player);
  update();
}

const askToForget = (name) => () => confirm("forget", { name }, () => forget({ player: name }));

function statistics({ players }) {
  if (!players.length) return null;
  const row = (player) => {
    const { name } = player;
    return h(
      "li.record",
      { key: name },
      h("h3", h("bdi", name)),
      rate("wins", player.wins, player.games),
      rate("catches", player.catches, player.lifts),
      rate("bluffs", player.bluffs, player.bids),
      rate("through", player.bluffs_through, player.bluffs),
      mayDelete() && iconButton("close", t("history.forget", { name }), askToForget(name)),
    );
  };
  return h(
    "section.card",
    h("h2", t("menu.players")),
    h("ol.records", players.map(row)),
    h("p.hint", t("history.counted")),
  );
}

function rate(name, part, whole) {
  const share = whole ? part / whole : 0;
  const percent = whole ? share.toLocaleString(language(), { style: "percent" }) : "–";
  return h(
    `div.rate.${name}`,
    h("small", t(`history.${name}`)),
    h("span", h("b", percent), whole > 0 && h("small", t("history.of", { part, whole }))),
    h("span.meter", { vars: { share } }),
  );
}

function games({ games, abandoned }) {
  const wipe = () => confirm("forget-all", {}, () => forget({ everything: true }));
  const wiping = inPlay(state.view)
    ? h("p.hint", t("history.later"))
    : button(t("history.forget-all"), wipe, { class: "danger", disabled: !mayDelete() });
  return h(
    "section.card",
    { key: "games" },
    h("h2", t("history.games")),
    games.length ? h("ol.list.games", games.map(gameRow)) : h("p", t("history.none")),
    state.device.paired && games.length + abandoned.length > 0 && wiping,
  );
}

function abandoned({ abandoned }) {
  const row = (one) => listedGame(one, t("history.unfinished"));
  const body = [
    h("p.hint", t("history.abandoned-hint")),
    h("ol.list.games", abandoned.map(row)),
    mayDelete() && uncounted(abandoned),
  ];
  return abandoned.length > 0 && h("section.card.abandoned", { key: "left" }, h("h2", t("history.abandoned")), body);
}

/** Whoever has finished no game has no row in the statistics to be deleted from. */
function uncounted(games) {
  const counted = stored("/api/statistics").answer?.players.map((player) => player.name);
  const everyone = [...new Set(games.flatMap((game) => game.players))];
  const names = everyone.filter((name) => counted && !counted.some((one) => isSameName(one, name)) && !isDeleted(name));
  const remove = (name) => button(t("history.forget", { name }), askToForget(name), { class: "quiet" });
  return names.length > 0 && h("div.row", names.map(remove));
}

function gameRow(one) {
  const title = one.winner === null ? t("over.tie") : [icon("crown"), h("bdi", shownName(one.winner))];
  const report = state.device.paired && download(t("history.report"), `/api/games/${one.game}/report`);
  return listedGame(one, title, one.recap && link(t("over.recap"), `/history?game=${one.game}`), report);
}

function listedGame({ game, started, players, rounds }, title, recap, report) {
  const when = new Date(started * 1000).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const facts = [when, t("history.rounds", { n: rounds }), players.map(shownName).join(", ")].join(" · ");
  return h(
    "li",
    { key: game },
    h("span.grow", h("b", title), h("small", facts)),
    recap,
    state.device.paired && download(t("history.record"), `/api/games/${game}/record`),
    report,
  );
}
