// Whose turn it is, and what to do next.

import { icon } from "../art.js";
import { h } from "../dom.js";
import { cue } from "../learn/cues.js";
import { askedAbout, askedFor, winnerSentence, written } from "../phrases.js";
import { isPi, state } from "../state.js";
import { has, t } from "../words.js";

export function headline(view) {
  const { name, prompt } = whatNext(view);
  const lesson = !view.question && !state.suspense && cue(view);
  return h(
    "div.headline",
    { role: "status" },
    h("h1", { key: name, vars: { letters: [...name].length } }, h("bdi", name)),
    h("p", prompt),
    lesson && h("p.cue", { key: lesson }, icon("help"), h("span", lesson)),
  );
}

export function whatNext(view) {
  if (state.suspense) return { name: state.suspense.lifter, prompt: t("prompt.lifting") };
  if (view.over) return { name: winnerSentence(view), prompt: t("prompt.over") };
  const step = nextStep(view);
  const name = piAnswers(view) || view.phase === "lifted" ? (view.lifter ?? view.turn) : view.turn;
  const hears = view.listens && view.microphone === "on";
  const settings = [hears && "heard", state.device.demo && "demo", view.cup === "offline" ? "unseen" : view.rules.lifts];
  const key = settings.map((setting) => `prompt.${setting}.${step}`).find(has) ?? `prompt.${step}`;
  // The board may still hold the verdict or the primer, so the Pi's blind bid is told here too.
  const forPi = view.shake_for && t("prompt.shake-first", { name: view.shake_for, value: written(view.bid, view.rules) });
  const prompt = t(key, { name, lifter: view.lifter, next: view.after_speaker, bidder: askedAbout(view) });
  return { name, prompt: [forPi, prompt].filter(Boolean).join(" ") };
}

const piAnswers = (view) => view.pi_moves.includes("lift");

/** Names an entry under "prompt". */
export function nextStep(view) {
  const legal = (move) => view.actions.includes(move);
  if (view.asking) return askedFor(view);
  if (piAnswers(view)) return "thinking";
  if (view.phase === "bidding" && isPi(view, view.turn) && legal("roll"))
    return view.rolls ? "thinking" : "shake-for-pi";
  if (view.cup === "waiting" && view.rolls) return "put-back";
  if (view.phase === "trying") return "try";
  if (view.phase === "open") return legal("stand") ? "roll-or-stand" : "roll";
  if (view.rolls > 1 && view.rules.blind_reroll) return "bid-blind";
  if (view.speaker && view.lifter !== view.after_speaker) return "say-unless";
  if (view.speaker || (view.rolls && !legal("bid"))) return "say";
  if (view.rolls) return view.rolls < view.roll_limit ? "bid-or-roll" : "bid";
  if (!legal("lift")) return view.cup === "offline" && !legal("bid") ? "shake-and-tell" : "shake";
  if (!legal("roll")) return legal("pass") || legal("concede") || legal("try") ? "answer" : "lift";
  return view.lifter === view.turn ? "shake-or-lift" : "shake-unless";
}
