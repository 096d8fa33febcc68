// A guest's phone, until it has a seat.

import { ask } from "../api.js";
import { cup } from "../art.js";
import { page } from "../bar.js";
import { button, lineForm } from "../controls.js";
import { h } from "../dom.js";
import { inPlay, ownGuest, recall, remember, state } from "../state.js";
import { listed, t } from "../words.js";

/** @param {string} name */
async function join(name) {
  const taken = Boolean(await ask("/api/join", { name }));
  if (taken) remember("name", name);
  return taken;
}

export function joinPage() {
  const own = ownGuest();
  return page("Mia Companion", null, h("section.card.welcome.joining", cup(), own ? waiting(own.name) : nameForm()));
}

/** @param {string} name */
function waiting(name) {
  const others = state.view.guests.map((guest) => guest.name).filter((other) => other !== name);
  return [
    h("h2", t("guest.listed", { name })),
    h("p", { role: "status" }, t("guest.waiting")),
    others.length > 0 && h("p.hint", t("guest.others", { names: listed(others) })),
    lineForm({ label: t("guest.other-name"), action: t("guest.change"), longest: state.shelf.limits.name, submit: join }),
  ];
}

function nameForm() {
  const { view, shelf } = state;
  const isPlaying = inPlay(view) && !view.idle;
  const free = view.players.filter(({ id, level }) => !level && !view.guests.some((guest) => guest.seat === id));
  const known = isPlaying ? free.map((player) => player.name) : [recall("name") ?? []].flat();
  const seats = known.map((name) => button(h("bdi", name), () => join(name), { key: name }));
  return [
    h("h2", t("guest.who")),
    seats.length > 0 && h("div.row", seats),
    isPlaying && h("p.hint", t("guest.latecomer"), !view.may_aim && ` ${t("guest.voids")}`),
    lineForm({ label: t("guest.name"), action: t("guest.join"), longest: shelf.limits.name, submit: join }),
  ];
}
