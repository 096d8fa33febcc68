// The plain questions after who plays: which game, how long, how to bid, and when bluffs are shown.

import { icon } from "../art.js";
import { button } from "../controls.js";
import { h } from "../dom.js";
import { isUnderstood, obstacle } from "../hearing/hearing.js";
import { remember, state } from "../state.js";
import { t } from "../words.js";
import { chooseSet, chosenRules, draft, edit, hasCamera, setRules, wayToBid } from "./draft.js";
import { entrants } from "./entrants.js";
import { minutes } from "./minutes.js";
import { changes, closestSet, ruleSets } from "./rule-sets.js";

/** @import { Child, Props } from "../dom.js" */
/** @import { Rules } from "../types.js" */

const REGIONAL = ["maexchen", "meyer", "mexen"];
const WORD = "MIA";

export function questions() {
  return h(
    "section.card.questions",
    question("which", "div.presets", ruleCards()),
    question("long", "div.answers.lengths", lengths()),
    !draft.rules.open && question("bids", "div.answers.ways", waysToBid()),
    question(draft.rules.open ? "recap" : "bluffs", "div.answers.showings", showings()),
  );
}

/** @param {string} name @param {string} spec @param {Child} answers */
function question(name, spec, answers) {
  const title = t(`lobby.${name}`);
  return [h("h2", { key: name }, title), h(spec, { key: name, role: "group", "aria-label": title }, answers)];
}

/** @param {string} spec @param {Child} title @param {Child} detail @param {boolean} chosen @param {Props} props */
function answer(spec, title, detail, chosen, props) {
  return h(spec, { "aria-pressed": chosen, "data-quick": true, ...props }, h("b", title), h("small", detail));
}

/** The set that was tapped, unless it has been deleted since. */
const chosenSet = () => ruleSets().find((set) => set.id === draft.set) ?? closestSet(chosenRules());

function ruleCards() {
  const chosen = chosenSet();
  const changed = changes(chosen, chosenRules()) > 0;
  const all = draft.regional || REGIONAL.includes(chosen.id);
  const shown = ruleSets().filter(({ id }) => all || !REGIONAL.includes(id));
  const cards = shown.map((set) => {
    const { id, name, blurb } = set;
    const lit = id === chosen.id;
    const onclick = () => {
      edit({ regional: all });
      chooseSet(set);
    };
    const title = [h("bdi", name), lit && icon(changed ? "pen" : "check")];
    return answer("button.preset", title, lit && changed ? t("lobby.changed") : blurb, lit, { key: id, onclick });
  });
  return [cards, !all && button(t("lobby.regional"), () => edit({ regional: true }), { class: "quiet" })];
}

/** @param {Rules["lives"]} lives */
const countOf = (lives) => (typeof lives === "string" ? [...lives].length : (lives ?? Infinity));

/** Half, all and twice the set's lives, and M-I-A. Whatever the switches have made of them takes its place among those. */
function livesOnOffer() {
  const { presets, limits } = state.shelf;
  const { lives } = chosenSet().rules;
  const usual = countOf(lives ?? presets.mia.lives);
  const offered = [Math.ceil(usual / 2), lives ?? usual, lives && Math.min(2 * usual, limits.lives)];
  return [...new Set([...offered, WORD, draft.rules.lives])].sort((one, other) => countOf(one) - countOf(other));
}

function lengths() {
  const players = Math.max(entrants().length, state.shelf.limits.players[0]);
  return livesOnOffer().map((lives) => {
    const n = countOf(lives);
    const title = lives === null ? t("lobby.endless") : t("lobby.minutes", { n: minutes(draft.rules, n, players) });
    const spelt = typeof lives === "string" && [...lives].join("-");
    const detail = spelt || t(lives === null ? "lobby.nobody-out" : "seat.lives", { n });
    const onclick = () => setRules({ lives });
    return answer("button.reply", title, detail, lives === draft.rules.lives, { onclick });
  });
}

/** The fewest taps first. A bid is heard after its roll, so that takes a camera. */
function waysToBid() {
  const mayHear = hasCamera() && isUnderstood();
  return /** @type {const} */ (["heard", "spoken", "pressed"]).map((bids) => {
    const chosen = bids === draft.rules.bids;
    if (bids === "heard" && !chosen && !mayHear) return null;
    const disabled = bids === "spoken" && !chosen && draft.maySpeak === false;
    const hindrance = bids === "heard" && obstacle();
    const means = bids === "spoken" && !hasCamera() ? "lobby.spoken-unseen" : `lobby.${bids}-means`;
    const detail = t(disabled ? "lobby.not-spoken" : hindrance ? `microphone.${hindrance}` : means);
    const onclick = () => setRules(wayToBid(bids));
    return answer("button.reply", t(`lobby.${bids}`), detail, chosen, { key: bids, disabled, onclick });
  });
}

const SHOWINGS = {
  round: { reveal: true, recap: true },
  game: { reveal: false, recap: true },
  never: { reveal: false, recap: false },
};

/** The recap is the table's choice and no set's, so the device remembers it. Only a camera knows a believed roll. */
function showings() {
  const rules = chosenRules();
  const chosen = rules.reveal ? "round" : rules.recap ? "game" : "never";
  return Object.entries(SHOWINGS).map(([when, switches]) => {
    if (when === "round" && when !== chosen && (rules.open || !hasCamera())) return null;
    const onclick = () => {
      remember("recap", switches.recap);
      setRules(switches);
    };
    const detail = !(rules.open && when === "never") && t(`lobby.show-${when}-means`);
    return answer("button.reply", t(`lobby.show-${when}`), detail, when === chosen, { key: when, onclick });
  });
}
