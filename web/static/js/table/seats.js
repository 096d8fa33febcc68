// Everyone's lives.

import { coins, die, glass, heart, icon, numeral, tally, unseen } from "../art.js";
import { openSheet } from "../controls.js";
import { classes, h } from "../dom.js";
import { ems } from "../names.js";
import { sheetOnDemand } from "../on-demand.js";
import { figure, stakeOf } from "../phrases.js";
import { may, ownGuest, state } from "../state.js";
import { t } from "../words.js";
import { shownResults } from "./board.js";

const withSheets = sheetOnDemand(() => import("../sheets/players.js"));

export function seats(view) {
  const count = view.players.length;
  const columns = (most) => Math.ceil(count / Math.ceil(count / most));
  const widest = Math.max(...view.players.map((player) => ems(player.name)));
  const vars = { across: columns(count > 12 ? 5 : 4), "across-narrow": columns(count > 9 ? 4 : 3), widest };
  const list = view.players.map((player) => h("li", { key: player.id, class: classes({ own: isOwn(player) }) }, seat(player, view)));
  return h("ol.seats", { vars, "aria-label": t("menu.players") }, list);
}

const isOwn = (player) => player.id === ownGuest()?.seat;

function seat(player, view) {
  const { id, name } = player;
  const earlier = state.before?.game === view.game && state.before.players.find((other) => other.id === id);
  const paid = earlier ? player.penalties - earlier.penalties : 0;
  const acting = view.phase === "lifted" ? view.lifter : view.turn;
  const [turn, winner, out] = [name === acting, name === view.winner, player.lives === 0];
  const look = { class: classes({ turn, winner, out, away: player.sitting_out }), "aria-current": turn || null };
  const tap = may("penalise") && { onclick: () => openSheet(() => withSheets(({ seatSheet }) => seatSheet(id))) };
  const badge = winner ? "crown" : player.level && "chip";
  return h(
    tap ? "button.seat" : "div.seat",
    { ...look, ...tap, vars: { ems: ems(name) } },
    h("span.who", h("span.name", badge && icon(badge), h("bdi", name)), status(player, view)),
    h(
      "span.lives",
      { key: `lives ${player.penalties}`, class: classes({ hit: paid > 0 }) },
      lives(player, view.rules),
      paid > 0 && h("span.former", { "aria-hidden": true }, drawn(earlier, view.rules)),
    ),
    paid > 0 &&
      h("span.falling", { key: view.seq, "aria-hidden": true }, `${player.lives === null ? "+" : "−"}${paid}`),
  );
}

function status(player, view) {
  const result = shownResults(view).findLast((one) => one.player === player.name);
  const start = player.handicap > 0 && t("seat.handicap", { n: player.handicap });
  if (result) return [h("span.result", numeral(figure(result.roll, view.rules))), start && h("small", start)];
  const text =
    (player.lives === 0 && t(view.rules.stake === "drinks" ? "seat.empty" : "seat.out")) ||
    (player.sitting_out && t("seat.away")) ||
    (player.whole_drinks > 0 && view.rules.stake !== "points" && t("seat.whole-drinks", { n: player.whole_drinks }));
  return [start, text].map((line) => line && h("small", line));
}

export function lives(player, rules) {
  const label = t(player.lives === null ? "seat.penalties" : "seat.lives", { n: player.lives ?? player.penalties });
  return [h("span.drawn", { "aria-hidden": true }, drawn(player, rules)), unseen(label)];
}

function drawn(player, rules) {
  const counted = player.lives === null;
  const count = player.lives ?? player.penalties;
  const stake = stakeOf(rules);
  if (stake === "letters") return [letters([...rules.lives], count), h("span.letters-left", numeral(count))];
  if (stake === "drinks") return [glass(counted ? 0.7 : Math.min(1, count / rules.lives)), numeral(count)];
  if (stake === "pot") return [coins(count), numeral(count)];
  if (counted) return [tally(count), numeral(count)];
  if (count === 0) return icon("close");
  if (stake === "points") return numeral(count);
  return Math.max(count, rules.lives) > 6 ? [heart(), numeral(count)] : die(count); // two dice would pass for a roll
}

function letters(word, left) {
  const letter = (text, at) => (at < word.length - left ? h("b", text) : h("i", text));
  return h("span.word", { vars: { length: Math.max(3, word.length) } }, word.map(letter));
}
