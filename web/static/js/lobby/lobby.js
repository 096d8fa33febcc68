// Setting up a game: who plays, then the plain questions, then the switches.

import { cup, icon } from "../art.js";
import { page } from "../bar.js";
import { button, confirm, iconButton, segments, warning } from "../controls.js";
import { h } from "../dom.js";
import { send } from "../game.js";
import { joinCodes } from "../guests/codes.js";
import { listenToNewGame } from "../hearing/hearing.js";
import { openPrimer } from "../learn/learn.js";
import { onDemand } from "../on-demand.js";
import { address, pairing } from "../sheets/devices.js";
import { ruleList } from "../sheets/menu.js";
import { movedUp } from "../sheets/players.js";
import { hasSeat, inPlay, state } from "../state.js";
import { notices } from "../table/messages.js";
import { t } from "../words.js";
import { chosenRules, draft, edit, newSeat, sentRules, whyNot } from "./draft.js";
import { areTooFew, entrants, freePiName, seatingFault } from "./entrants.js";
import { questions } from "./questions.js";

const LEVELS = [1, 2, 3];
const withSwitches = onDemand(() => import("./switches.js"));

export function waitingRoom() {
  return page(
    "Mia Companion",
    null,
    h("section.card.welcome", cup(), h("h2", t("lobby.waiting")), pairing(), address()),
  );
}

export function lobby() {
  const faults = state.view.game === null ? notices(state.view) : [];
  const saved = draft.saved !== null && [icon("check"), h("span", t("lobby.saved", { name: draft.saved }))];
  const fault = draft.refusal ? whyNot(draft.refusal) : seatingFault();
  return page(
    t("menu.new"),
    state.view.game !== null && (state.device.paired || hasSeat()) && "/",
    faults.length > 0 && h("ul.list", faults),
    h(
      "div.lobby",
      h(
        "section.card.entrants",
        h("h2", t(state.view.idle ? "lobby.invite" : "lobby.who")),
        h("ol.list", draft.seats.map(seatRow)),
        addButtons(),
        joinCodes(),
      ),
      questions(),
      rulesCard(),
    ),
    h(
      "div.launch",
      h("p.saved", { role: "status" }, saved),
      fault ? warning(fault) : areTooFew() && h("p.hint", t("lobby.too-few")),
      button(t("lobby.start"), start, { class: "primary", disabled: Boolean(fault) || areTooFew() }),
    ),
  );
}

function seatRow(seat, at) {
  const label = t("lobby.player", { n: at + 1 });
  const change = (changes) =>
    edit({ seats: draft.seats.map((one) => (one.id === seat.id ? { ...one, ...changes } : one)) });
  const name = seat.name || label;
  const field = h("input", {
    id: `seat-${seat.id}`,
    value: seat.name,
    placeholder: label,
    "aria-label": label,
    maxlength: state.shelf.limits.name,
    autocomplete: "off",
    enterkeyhint: "next",
    oninput: (event) => change({ name: event.target.value }),
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && focusSeat(at + 1),
  });
  const levels = LEVELS.map((level) => [level, t(`level.${level}`)]);
  return h(
    "li.entrant",
    { key: seat.id },
    h("span.place", seat.level ? icon("chip") : at + 1),
    field,
    iconButton("up", t("lobby.earlier", { name }), () => edit({ seats: movedUp(draft.seats, at) }), { disabled: !at }),
    iconButton("close", t("lobby.remove", { name }), () => edit({ seats: draft.seats.filter((one) => one !== seat) })),
    seat.level && segments(t("lobby.level"), levels, seat.level, (level) => change({ level })),
  );
}

const isFull = () => draft.seats.length >= state.shelf.limits.players[1];

/** One past the last seat adds a seat. */
function focusSeat(at) {
  if (at === draft.seats.length && !isFull()) edit({ seats: [...draft.seats, newSeat()] });
  queueMicrotask(() => document.getElementById(`seat-${draft.seats[at]?.id}`)?.focus());
}

function addButtons() {
  const addPi = () => {
    const seats = draft.seats.filter((seat, at) => seat.name || !at);
    edit({ seats: [...seats, newSeat(freePiName(), 2)] });
  };
  return h(
    "div.row",
    button(t("lobby.add"), () => focusSeat(draft.seats.length), { symbol: "plus", disabled: isFull() }),
    button(t("lobby.add-pi"), addPi, { symbol: "chip", disabled: isFull() }),
  );
}

function rulesCard() {
  const rules = chosenRules();
  const toggle = () => edit({ switches: !draft.switches });
  return h(
    "section.card.rules",
    h(
      "div.row",
      button(t("learn.title"), () => openPrimer(rules), { symbol: "help", disabled: Boolean(draft.refusal) }),
      button(t("lobby.switches"), toggle, { symbol: "pen", "aria-expanded": draft.switches }),
    ),
    draft.switches ? withSwitches(({ switches }) => switches()) : ruleList(rules),
  );
}

function start() {
  const players = entrants().map(({ name, level }) => (level ? { name, level } : name));
  const begin = async () => (await send({ do: "new", players, rules: sentRules() })) && listenToNewGame();
  if (inPlay(state.view) && state.view.undo && !state.view.idle) confirm("abandon", {}, begin);
  else begin();
}
