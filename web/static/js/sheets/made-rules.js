// The rules that the table made up, each of which can be reworded or removed.

import { button, iconButton, openSheet, sheet } from "../controls.js";
import { h } from "../dom.js";
import { send } from "../game.js";
import { may, state } from "../state.js";
import { t } from "../words.js";

/** @import { MadeRuleView } from "../types.js" */

/** @param {MadeRuleView} rule */
export const madeRule = ({ player, text }) => h("span.made-rule", h("b", h("bdi", player)), h("bdi", text));

export function madeRulesSheet() {
  /** @param {MadeRuleView} rule @param {number} index */
  const row = (rule, index) =>
    h(
      "li",
      madeRule(rule),
      may("edit-rule") && iconButton("pen", t("made.edit", { text: rule.text }), () => openEditor(rule, index)),
    );
  const rules = state.view.made_rules;
  return sheet(t("messages.made"), rules.length ? h("ul.list", rules.map(row)) : h("p", t("made.none")));
}

/** @param {MadeRuleView} rule @param {number} index */
function openEditor(rule, index) {
  let text = rule.text;
  /** @param {object} command */
  const change = async (command) => (await send({ ...command, index })) && openSheet(madeRulesSheet);
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (text === rule.text) openSheet(madeRulesSheet);
    else change({ do: "edit-rule", text });
  };
  /** @param {Event & {target: HTMLInputElement}} event */
  const oninput = (event) => (text = event.target.value);
  openSheet(() => {
    if (state.view.made_rules[index]?.text !== rule.text) return madeRulesSheet(); // another device changed it
    const field = { "aria-label": t("made.text"), maxlength: state.shelf.limits.rule, required: true };
    return sheet(
      t("made.title", { name: rule.player }),
      h("form.line", { onsubmit }, h("input", { ...field, value: text, oninput }), h("button.button", t("made.save"))),
      button(t("made.remove"), () => change({ do: "remove-rule" }), { class: "danger" }),
    );
  });
}
