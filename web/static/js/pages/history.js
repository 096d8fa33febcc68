// Finished games: statistics, the list of games, and deleting.

import { ask, request } from "../api.js";
import { icon } from "../art.js";
import { page } from "../bar.js";
import { button, confirm, download, iconButton, link, warning } from "../controls.js";
import { h } from "../dom.js";
import { inPlay, state, update } from "../state.js";
import { explain, language, t } from "../words.js";
import { recap } from "./recap.js";

const fetched = new Map();
let fetchedFor;

/** {answer} or {refusal} once it has come. What is stored changes only when a game ends, or goes on after all. */
function stored(path) {
  const { view, online } = state;
  const moment = `${view.game} ${view.over && view.seq} ${online}`;
  if (moment !== fetchedFor) fetched.clear();
  fetchedFor = moment;
  if (!fetched.has(path)) {
    fetched.set(path, {});
    request(path).then((reply) => {
      fetched.set(path, reply);
      update();
    });
  }
  return fetched.get(path);
}

function loaded(path, draw) {
  const { answer, refusal } = stored(path);
  return answer ? draw(answer) : refusal && warning(explain(refusal));
}

export function historyPage() {
  const game = new URLSearchParams(location.search).get("game");
  if (/^\d+$/.test(game)) {
    const back = Number(game) === state.view.game ? "/" : "/history";
    return page(t("over.recap"), back, loaded(`/api/games/${game}/recap`, recap));
  }
  return page(t("menu.history"), "/", loaded("/api/statistics", statistics), loaded("/api/games", games));
}

const mayDelete = () => state.device.paired && !inPlay(state.view);

async function forget(what) {
  await ask("/api/forget", what, 60000);
  fetched.clear();
  update();
}

function statistics({ players }) {
  if (!players.length) return null;
  const row = (player) => {
    const { name } = player;
    const remove = () => confirm("forget", { name }, () => forget({ player: name }));
    return h(
      "li.record",
      { key: name },
      h("h3", h("bdi", name)),
      rate("wins", player.wins, player.games),
      rate("catches", player.catches, player.lifts),
      rate("bluffs", player.bluffs, player.bids),
      rate("through", player.bluffs_through, player.bluffs),
      mayDelete() && iconButton("close", t("history.forget", { name }), remove),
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

function games({ games }) {
  const wipe = () => confirm("forget-all", {}, () => forget({ everything: true }));
  const deleting = mayDelete()
    ? button(t("history.forget-all"), wipe, { class: "danger" })
    : h("p.hint", t("history.later"));
  const body = games.length
    ? [h("ol.list.games", games.map(gameRow)), state.device.paired && deleting]
    : h("p", t("history.none"));
  return h("section.card", { key: "games" }, h("h2", t("history.games")), body);
}

function gameRow({ game, started, players, winner, rounds, recap }) {
  const when = new Date(started * 1000).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const facts = [when, t("history.rounds", { n: rounds }), players.join(", ")].join(" · ");
  const { paired } = state.device;
  return h(
    "li",
    { key: game },
    h("span.grow", h("b", winner === null ? t("over.tie") : [icon("crown"), h("bdi", winner)]), h("small", facts)),
    recap && link(t("over.recap"), `/history?game=${game}`),
    paired && download(t("history.record"), `/api/games/${game}/record`),
    paired && download(t("history.report"), `/api/games/${game}/report`),
  );
}
