// The question about a slip. Play goes on beside it.

import { button } from "../controls.js";
import { h } from "../dom.js";
import { send } from "../game.js";
import { isSameRoller, questionSentence } from "../phrases.js";
import { mayMend } from "../state.js";
import { t } from "../words.js";

/** @import { Answer, Question, TurnView, View } from "../types.js" */

/** @param {View} view */
export function questionBox(view) {
  const { question, turns } = view;
  if (!question) return null;
  /** @param {Answer} answer */
  const choice = (answer) => {
    const words = label(answer, question, turns);
    const command = { do: answer.do, entry: answer.entry ?? undefined, bumped: answer.bumped || undefined };
    return button(h("bdi", words), () => send(command), { key: words });
  };
  const answers = mayMend() ? question.answers : [];
  const changes = answers.filter((answer) => answer.do !== "confirm");
  return h(
    "div.question",
    { key: `question ${question.entry}` },
    h("p", { role: "alert" }, questionSentence(view)),
    h("div.answers", [...new Set([...changes, ...answers])].map(choice)),
  );
}

/**
 * Two answers that name one player differ in how many rolls they give them.
 * @param {Answer} answer
 * @param {Question} question
 * @param {TurnView[]} turns
 */
function label(answer, question, turns) {
  if (question.kind === "was-lift") return t(`ask.lift-${answer.do}`);
  if (!answer.player) return t("ask.bumped");
  if (isSameRoller(question)) return t(`ask.same-${answer.do}`);
  if (question.answers.filter((one) => one.player === answer.player).length === 1) return answer.player;
  const [from, to] = [answer, question].map(({ entry }) => turns.findIndex((turn) => turn.entry === entry));
  return t("ask.rolls", { name: answer.player, n: to - from + 1 });
}
