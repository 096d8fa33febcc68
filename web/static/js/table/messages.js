// The question about a slip, the notices, and the rules that the table made up.

import { icon } from "../art.js";
import { button, lineForm, openSheet } from "../controls.js";
import { h } from "../dom.js";
import { send } from "../game.js";
import { deafNotice } from "../hearing/hearing.js";
import { noticeSentence } from "../phrases.js";
import { madeRule, madeRulesSheet } from "../sheets/made-rules.js";
import { may, state } from "../state.js";
import { t } from "../words.js";
import { questionBox } from "./question.js";

const MENDS = ["assign", "next", "previous", "carried", "confirm", "enter"];
const IN_HEADLINE = ["enter-dice", "enter-bid"];

export function messages(view) {
  const items = notices(view);
  const list = h("ul.notices", { tabindex: 0, "aria-label": t("messages.notices"), "aria-live": "polite" }, items);
  return h("div.messages", questionBox(view), items.length > 0 && list, madeRules(view), may("rule") && ruleForm(view));
}

/** Each only once, the newest first. What a question is about is not told as a fact as well. */
export function notices(view) {
  const held = [...IN_HEADLINE, view.in_doubt && "extra-roll", view.question?.kind === "was-lift" && "cup-opened"];
  const told = view.notices.filter((notice) => !held.includes(notice.kind)).reverse();
  const sentences = [...new Set(told.map((notice) => noticeSentence(notice, view.rules))), deafNotice(view), mender(view)];
  return sentences.filter(Boolean).map((sentence) => h("li.notice", { key: sentence }, icon("warning"), h("span", sentence)));
}

/** An answer to what the table was asked is no correction. */
function mender({ last }) {
  const kind = last?.do === "undo" ? "undid" : MENDS.includes(last?.do) && state.before && !state.before.asking && "mended";
  return last?.by && kind && t(`guest.${kind}`, { name: last.by });
}

function madeRules({ made_rules: rules }) {
  const props = { title: t("messages.made"), onclick: () => openSheet(madeRulesSheet) };
  return rules.length > 0 && h("button.made", props, rules.map(madeRule).reverse());
}

function ruleForm(view) {
  const form = lineForm({
    label: t("messages.make-rule", { name: view.rule_makers[0] }),
    action: t("messages.add-rule"),
    longest: state.shelf.limits.rule,
    submit: (text) => send({ do: "rule", text }),
  });
  const decline = button(t("messages.no-rule"), () => send({ do: "decline-rule" }), { class: "quiet" });
  return h("div.new-rule", form, decline);
}
