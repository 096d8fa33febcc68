// Real evenings: people come and go, change seats, and have their lives put right.

import { button, closeSheet, iconButton, lineForm, openSheet, sheet } from "../controls.js";
import { h, range } from "../dom.js";
import { send } from "../game.js";
import { may, state } from "../state.js";
import { t } from "../words.js";

/** The list with that item one place earlier. */
export function movedUp(items, at) {
  return [...items.slice(0, at - 1), items[at], items[at - 1], ...items.slice(at + 1)];
}

export function playersSheet() {
  const { players } = state.view;
  const ids = players.map((player) => player.id);
  const row = ({ id, name }, at) => {
    const reorder = () => send({ do: "reorder", players: movedUp(ids, at) });
    return h(
      "li",
      { key: id },
      button(h("bdi", name), () => openSheet(() => seatSheet(id)), { class: "grow", symbol: "dots" }),
      iconButton("up", t("lobby.earlier", { name }), reorder, { disabled: at === 0 || !may("reorder") }),
    );
  };
  const join = lineForm({
    label: t("players.newcomer"),
    action: t("players.join"),
    longest: state.shelf.limits.name,
    submit: (player) => send({ do: "join", player }),
  });
  const hint = h("p.hint", `${t("players.latecomer")} ${t("players.voids")}`);
  return sheet(t("menu.players"), h("ol.list", players.map(row)), may("join") && join, hint);
}

export function seatSheet(id) {
  const { players, most_lives: most } = state.view;
  const player = players.find((one) => one.id === id);
  if (!player) return playersSheet();
  const act = (command) => async () => (await send({ ...command, player: id })) && closeSheet();
  const move = (kind, props) => may(kind) && button(t(`players.${kind}`), act({ do: kind }), props);
  const count = (lives) => {
    const now = lives === player.lives;
    return button(lives, now ? closeSheet : act({ do: "lives", lives }), { "aria-pressed": now });
  };
  const rename = lineForm({
    label: t("players.new-name"),
    action: t("players.rename"),
    longest: state.shelf.limits.name,
    submit: (name) => act({ do: "rename", name })(),
  });
  return sheet(
    player.name,
    h(
      "div.tiles",
      move("penalise", { class: "primary" }),
      move(player.sitting_out ? "sit-in" : "sit-out"),
      move("leave"),
    ),
    may("lives") && [h("h3", t("players.lives")), h("div.counts", range(0, most).map(count))],
    h("p.hint", t("players.voids")),
    may("rename") && rename,
  );
}
