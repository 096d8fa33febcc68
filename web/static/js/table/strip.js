// Notices, and the rules that the table made up.

import { icon } from "../art.js";
import { button, lineForm } from "../controls.js";
import { h } from "../dom.js";
import { send } from "../game.js";
import { noticeSentence } from "../phrases.js";
import { may, state } from "../state.js";
import { t } from "../words.js";

const IN_HEADLINE = ["enter-dice", "enter-bid"];

const blames = (notice, view) => notice.kind === "extra-roll" && notice.player === view.turn;
export const offersNext = (view) => may("next") && view.notices.some((notice) => blames(notice, view));

export function strip(view) {
  const rules = view.made_rules.map(madeRule).reverse();
  return h("div.strip", shelf("notices", notices(view)), shelf("made", rules), may("rule") && ruleForm(view));
}

function shelf(name, items) {
  return (
    items.length > 0 && h(`ul.${name}`, { tabindex: 0, "aria-label": t(`strip.${name}`), "aria-live": "polite" }, items)
  );
}

/** Each only once: first one that a tap can mend, then the newest. */
export function notices(view) {
  const told = view.notices.filter((notice) => !IN_HEADLINE.includes(notice.kind)).reverse();
  told.sort((one, other) => blames(other, view) - blames(one, view));
  return [...new Map(told.map((notice) => [noticeSentence(notice), notice]))].map(([sentence, notice]) => {
    const mend =
      may("next") && blames(notice, view) && button(t("move.next"), () => send({ do: "next" }), { class: "primary" });
    return h("li.notice", { key: sentence }, icon("warning"), h("span", sentence), mend);
  });
}

export const madeRule = ({ player, text }) => h("li.made-rule", h("b", h("bdi", player)), h("bdi", text));

function ruleForm(view) {
  return lineForm({
    label: t("strip.make-rule", { name: view.rule_makers[0] }),
    action: t("strip.add-rule"),
    longest: state.shelf.limits.rule,
    submit: (text) => send({ do: "rule", text }),
  });
}
