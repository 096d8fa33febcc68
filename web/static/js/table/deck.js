// The controls along the bottom: the ladder or the dice pad, and the two big keys.

import { numeral } from "../art.js";
import { button, openSheet } from "../controls.js";
import { classes, h } from "../dom.js";
import { send } from "../game.js";
import { dicePad } from "../pad.js";
import { figure, nickname } from "../phrases.js";
import { devicesSheet } from "../sheets/devices.js";
import { hasSeat, isOpen, may, state } from "../state.js";
import { t } from "../words.js";
import { shownResults, shownVerdict } from "./board.js";
import { decision } from "./decide.js";
import { bidKey, liftKey } from "./keys.js";
import { closePicker, hasMovedOn, openPicker, pick } from "./picker.js";

const FEW = 5; // bids, that get a key each in place of the ladder

export function deck(view) {
  const { picking, device } = state;
  if (view.decide && !picking) return decision(view);
  const side = picking
    ? borrowed(picking.what, view)
    : h("div.keys", bidKey(view), device.paired || hasSeat() ? liftKey(view) : watching());
  return h("div.deck", { class: classes({ outdated: hasMovedOn() }) }, pad(view) || fewBids(view) || ladder(view), side);
}

function pad(view) {
  if (state.picking) return state.picking.what === "dice" && dicePad((dice) => pick({ do: "enter", dice }));
  if (view.asking === "dice" && may("enter")) return dicePad((dice) => send({ do: "enter", dice }));
  return view.takes_dice && may("roll") && dicePad((dice) => send({ do: "roll", dice: null }, { do: "enter", dice }));
}

/** With spoken bids, only those are tapped that do something. */
function fewBids({ rules, bids, own_ups: ownUps, asking, turn }) {
  const acts = bids.filter((value) => !ownUps.includes(value));
  const hasAny = rules.own_up || Object.keys(rules.specials).length > 0;
  if (rules.bids !== "spoken" || !hasAny || !bids.length || acts.length > FEW || asking || state.picking) return null;
  const key = (face, onclick, props) =>
    h("button.rung", { class: classes({ lit: isOpen("bid") }), disabled: !may("bid"), onclick, ...props }, face);
  const act = (value) => {
    const face = [numeral(figure(value, rules)), h("small", rungNote(value, rules))];
    return key(face, () => send({ do: "bid", value }), { "data-value": value });
  };
  const ownUp = ownUps.length > 0 && key(h("small", t("deck.own-up"), "…"), () => openPicker("bid"));
  const says = t("board.says", { name: turn });
  return h("div.few", { role: "group", "aria-label": says }, h("p", says), h("div", acts.map(act), ownUp));
}

/** Which rungs can be tapped, and what a tap does. */
function ladderUse(view) {
  const { picking } = state;
  if (picking?.what === "told") return [picking.values, (bid) => pick({ do: "enter", bid })];
  if (picking) return [picking.values, (value) => pick({ do: picking.what, value })];
  if (view.asking) return [view.enterable, (bid) => send({ do: "enter", bid })];
  return [isOpen("bid") ? view.bids : [], (value) => send({ do: "bid", value })];
}

function ladder(view) {
  const [open, tap] = ladderUse(view);
  const bidding = state.picking ? state.picking.what === "bid" : !view.asking;
  const results = shownResults(view);
  const rung = (value) => {
    const lit = open.includes(value);
    const rolled = results.filter((one) => one.roll === value && one.roll_off === results.at(-1).roll_off);
    const current = value === view.bid || rolled.length > 0;
    const costs = bidding && view.own_ups.includes(value);
    const spent = view.phase === "bidding" && !lit && !current && !view.bids.includes(value);
    const offered = lit && value === (view.dial ? view.dial.value : bidding && view.offer);
    const by = rolled.map((one) => one.player).join(", ");
    const note = by || rungNote(value, view.rules, costs);
    return h(
      "button.rung",
      {
        class: classes({ lit, current, costs, spent, offered }),
        disabled: !lit || !(state.picking || may(view.asking ? "enter" : "bid")),
        "data-value": value,
        onclick: () => tap(value),
      },
      numeral(figure(value, view.rules)),
      note && h("small", { class: by && "by" }, note),
    );
  };
  return h("div.ladder", { role: "group", "aria-label": t("deck.ladder") }, view.rules.ranking.map(rung));
}

function rungNote(value, rules, costs) {
  if (costs) return t("deck.own-up");
  return nickname(value, rules) ?? (rules.specials[value] && t(`special.${rules.specials[value]}.name`));
}

/** An open round's verdict shows its lowest roll, but it is the last one that can be overruled. */
function borrowed(what, view) {
  if (hasMovedOn()) return h("div.aside", h("p", t("photo.gone")), button(t("close"), closePicker));
  const name = what === "dice" && shownVerdict(view)?.results.at(-1)?.player;
  const bidder = what === "told" ? (view.asking === "previous" ? view.decide.said_by : view.claim.player) : view.turn;
  const key = name ? "roll" : what === "told" ? "bid" : what;
  const prompt = t(`deck.pick-${key}`, { name: name || bidder || t("turn.someone") });
  return h("div.aside", h("p", prompt), button(t("cancel"), closePicker));
}

function watching() {
  const code = h("img.qr", { src: "/api/qr.svg", alt: t("devices.qr") });
  const label = [h("small", t("devices.watching")), t("devices.pair")];
  const pair = button(label, () => openSheet(devicesSheet));
  return h("div.aside.watching", code, pair);
}
