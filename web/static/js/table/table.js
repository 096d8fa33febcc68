// The game in play, on one screen that never scrolls.

import { bar, openRules } from "../bar.js";
import { button } from "../controls.js";
import { classes, h } from "../dom.js";
import { send } from "../game.js";
import { primerOnBoard } from "../learn/learn.js";
import { gameTitle } from "../lobby/rule-sets.js";
import { withShownNames } from "../names.js";
import { onDemand } from "../on-demand.js";
import { undoLabel } from "../phrases.js";
import { hasSeat, may, state } from "../state.js";
import { t } from "../words.js";
import { board, past } from "./board.js";
import { cupPanel } from "./cup.js";
import { deck } from "./deck.js";
import { headline } from "./headline.js";
import { messages } from "./messages.js";
import { seats } from "./seats.js";

const OWN_MOVES = ["roll", "bid", "stand", "lift"];
const withAfter = onDemand(() => import("../after/after.js"), "after");
const withFarSide = onDemand(() => import("./far-side.js"));

export function table() {
  const { flat, suspense, moments } = state;
  const view = state.view.over ? withShownNames(state.view) : state.view;
  const crowd = Math.max(view.players.length, view.places.length) > 8;
  const after = (part) => withAfter((parts) => parts[part](view));
  const [players, corner] = view.over ? [after("places"), after("tonightPanel")] : [seats(view), cupPanel(view)];
  const guest = hasSeat() && !view.over;
  const acting = guest && (Boolean(state.picking) || (view.asking ? may("enter") : OWN_MOVES.some(may)));
  const controls = view.over && !state.picking ? after("afterwards") : (!guest || acting) && deck(view);
  const primer = !guest && primerOnBoard(view);
  const hasPast = !primer || view.turns.length > 1; // the primer's picture needs the room more than a lone turn does
  const stage = h("div.stage", headline(view), board(view, primer), corner, hasPast && past(view));
  const look = classes({ flat, crowd, suspense, over: view.over, guest, acting });
  return h(
    "div.table",
    { class: look, "data-seq": view.seq, "data-moment": moments[0]?.kind },
    flat && withFarSide(({ farSide }) => farSide(view)),
    bar(title(view), undo(view)),
    h("main", players, stage, messages(view), controls),
  );
}

function title(view) {
  const facts = [
    !view.over && t("bar.round", { n: view.round }),
    view.roll_off > 0 && t("bar.roll-off"),
    view.direction < 0 && t("bar.reversed"),
    view.rules.stake === "pot" && t("bar.pot", { n: view.pot }),
  ];
  const label = [h("b", gameTitle(view.rules)), h("small", facts.filter(Boolean).join(" · "))];
  return h("button.title", { onclick: openRules, title: t("menu.rules") }, label);
}

function undo(view) {
  const label = may("undo") && [h("b", t("bar.undo")), h("small", undoLabel(view))];
  return label && button(label, () => send({ do: "undo" }), { symbol: "undo", class: "undo" });
}
