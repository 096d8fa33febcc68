// Every house rule, as sentences to choose between.

import { numeral } from "../art.js";
import { iconButton, button, segments } from "../controls.js";
import { h, range } from "../dom.js";
import { figure, MIA, written } from "../phrases.js";
import { state } from "../state.js";
import { t } from "../words.js";
import { draft, edit, setRules, setWord } from "./draft.js";
import { ownSets } from "./own-sets.js";

export function switches() {
  const { choices, bidding_switches: bidding } = state.shelf;
  const shown = (key) => !["open", "recap"].includes(key) && !(draft.rules.open && [...bidding, "lifts", "reveal"].includes(key));
  const others = Object.keys(choices).filter(shown).map(choice);
  return [h("div.switches", choice("open"), lives(), others, ranking(), specials()), ownSets()];
}

const group = (key, ...body) => h("fieldset", { key }, h("legend", t(`switch.${key}.name`)), body);

function choice(key) {
  const { choices } = state.shelf;
  const option = (value) => {
    const onchange = () => setRules({ [key]: value });
    const radio = h("input", { type: "radio", name: key, checked: draft.rules[key] === value, onchange });
    return h("label.option", radio, h("span", t(`switch.${key}.${value}`)));
  };
  return group(key, choices[key].map(option));
}

function select(label, options, chosen, choose) {
  const option = ([value, text]) => h("option", { key: value, value, selected: value === chosen }, text);
  return h("select", { "aria-label": label, onchange: (event) => choose(event.target.value) }, options.map(option));
}

function lives() {
  const { lives } = draft.rules;
  const most = state.shelf.limits.lives;
  const starts = { number: state.shelf.presets.mia.lives, word: "MIA", none: null };
  const kind = lives === null ? "none" : typeof lives === "string" ? "word" : "number";
  const kinds = Object.keys(starts).map((name) => [name, t(`switch.lives.${name}`)]);
  const counts = range(1, most).map((count) => [count, count]);
  const word = { value: draft.word ?? lives, maxlength: 2 * most, oninput: (event) => setWord(event.target.value) };
  return group(
    "lives",
    segments(t("switch.lives.name"), kinds, kind, (name) => setRules({ lives: starts[name] })),
    kind === "number" && select(t("switch.lives.name"), counts, lives, (count) => setRules({ lives: Number(count) })),
    kind === "word" && h("input", { ...word, "aria-label": t("switch.lives.word"), autocomplete: "off" }),
  );
}

/** Tap a value, then the place it should have. */
function ranking() {
  const { rules, lifted } = draft;
  const tap = (value, at) => () => {
    edit({ lifted: lifted === null ? value : null });
    if (lifted === null) return;
    const order = rules.ranking.filter((other) => other !== lifted);
    order.splice(at, 0, lifted);
    setRules({ ranking: order });
  };
  const rung = (value, at) =>
    button(numeral(figure(value, rules)), tap(value, at), {
      disabled: value === MIA,
      "aria-pressed": value === lifted,
    });
  return group("ranking", h("p.hint", t("switch.ranking.hint")), h("div.counts", rules.ranking.map(rung)));
}

function specials() {
  const { rules } = draft;
  const set = (value, special) => setRules({ specials: { ...rules.specials, [value]: special } });
  const effects = state.shelf.specials.map((name) => [name, t(`special.${name}.name`)]);
  const row = ([value, special]) => {
    const name = written(Number(value), rules);
    const others = Object.entries(rules.specials).filter(([other]) => other !== value);
    return h(
      "li",
      { key: value },
      h("b", name),
      select(name, effects, special, (effect) => set(value, effect)),
      h("small.grow", t(`special.${special}.means`)),
      iconButton("close", t("lobby.remove", { name }), () => setRules({ specials: Object.fromEntries(others) })),
    );
  };
  const free = rules.ranking.filter((value) => !rules.specials[value]).map((value) => [value, written(value, rules)]);
  const add = t("switch.specials.add");
  const rows = Object.entries(rules.specials).map(row);
  return group(
    "specials",
    rows.length > 0 && h("ul.list", rows),
    select(add, [["", add], ...free], "", (value) => set(value, "stays")),
  );
}
