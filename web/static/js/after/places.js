// The finishing order.

import { h } from "../dom.js";
import { ems } from "../names.js";
import { seats } from "../table/seats.js";
import { t } from "../words.js";

/** @import { GameView } from "../page-types.js" */
/** @import { PlayerView } from "../types.js" */
/** @typedef {{place: number, name: string, player: PlayerView | undefined}} Finisher A leaver has no `player`. */

/** @param {GameView} view @returns {Finisher[]} */
export function finishers({ places, ranks, players }) {
  return places.map((name, at) => ({ place: ranks[at], name, player: players.find((one) => one.name === name) }));
}

/** The seats, sorted and numbered. @param {GameView} view */
export function places(view) {
  const order = finishers(view);
  const players = order.map(({ name, player }) => player ?? view.left.find((one) => one.name === name));
  const list = seats({ ...view, players });
  list.classList.add("places");
  list.setAttribute("aria-label", t("after.places"));
  order.forEach(({ place, name, player }, at) => {
    const item = list.children[at];
    if (!player) item.replaceChildren(leaver(name));
    item.prepend(h("b.rank", place));
  });
  return list;
}

/** @param {string} name */
function leaver(name) {
  const who = h("span.who", h("span.name", h("bdi", name)), h("small", t("after.left")));
  return h("div.seat.away", { vars: { ems: ems(name) } }, who);
}
