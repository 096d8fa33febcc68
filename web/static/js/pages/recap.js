// A finished game, claim against truth. Each bid is a line along the ladder, from what lay there to what was said.

import { dice, numeral, unseen } from "../art.js";
import { classes, h } from "../dom.js";
import { withShownNames } from "../names.js";
import { costSentence, facesOf, figure, stakeOf, whySentence, winnerSentence } from "../phrases.js";
import { lives } from "../table/seats.js";
import { t } from "../words.js";
import { awards, percent } from "./awards.js";

export function recap(stored) {
  const game = withShownNames(stored);
  const { open } = game.rules;
  const legend = h("p.legend", h("span", h("i.rolled"), t("recap.rolled")), h("span", h("i.said"), t("recap.said")));
  const rounds = game.rounds.map((one) => round(one, game));
  return [
    h("div.awards", awards(game).map(award)),
    bill(game),
    h(
      "section.card",
      h("h2", t(open ? "recap.open-rounds" : "recap.rounds")),
      !open && legend,
      rounds.length ? rounds : h("p", t("recap.nothing")),
    ),
    game.luck.length > 0 &&
      h("section.card", h("h2", t("recap.luck")), h("p.hint", t("recap.luck-hint")), game.luck.map(luck)),
  ];
}

function award({ kind, title, won }) {
  const picture = won && h("span", numeral(won.number), won.unit && h("small", won.unit));
  const body = won
    ? [h("b", h("bdi", won.name)), h("div.exhibit", picture, won.roll && dice(facesOf(won.roll))), h("p", won.sentence)]
    : h("p", t("recap.nobody"));
  return h(`section.card.award.${kind}`, h("h2", title), body);
}

/** What the game cost each player, in its own stake. */
function bill(game) {
  const { players, left, places, rules, pot } = game;
  const stake = stakeOf(rules);
  const row = (player) => {
    const { paid } = player;
    const drawn = stake === "letters" ? player : { lives: null, penalties: paid };
    const notes = [
      t(`recap.paid.${stake}`, { n: paid }),
      player.penalties > paid && t("recap.unpaid", { n: player.penalties - paid }),
      player.whole_drinks > 0 && t("seat.whole-drinks", { n: player.whole_drinks }),
      player.handicap > 0 && t("seat.handicap", { n: player.handicap }),
      left.includes(player) && t("after.left"),
    ];
    return h(
      "li",
      h("span.grow", h("b", h("bdi", player.name)), notes.map((note) => note && h("small", note))),
      h("span.paid", { "aria-hidden": true }, lives(drawn, rules)),
    );
  };
  const bestFirst = [...new Set(places)].flatMap((name) => [...players, ...left].filter((player) => player.name === name));
  return h(
    "section.card",
    h("h2", t(`recap.bill.${stake}`), rules.stake === "pot" && h("small", t("bar.pot", { n: pot }))),
    h("p.callout", winnerSentence(game)),
    h("ul.list.bill", bestFirst.map(row)),
  );
}

function round({ round: n, claims, results, verdict, payments }, game) {
  const { rules } = game;
  const judged = payments.some(({ why }) => why === "verdict") || verdict?.why === "try-made";
  const outcome = verdict ? whySentence(verdict, rules) : claims.length > 0 && t("recap.voided");
  const lowest = verdict?.why === "lowest" && results.findLast((result) => result.player === verdict.loser);
  const lines = [...claims, ...results].map((one) => line({ ...one, lowest: one === lowest }, game));
  return h(
    "div.round",
    h("h3", t("bar.round", { n }), h("small", outcome, judged && ` ${costSentence(verdict, rules)}`)),
    h("ol", lines),
    otherPayments(payments, rules),
  );
}

/** What was paid beside the verdict, a line for each reason. */
function otherPayments(payments, rules) {
  const sentence = ([name, n]) =>
    n > 0 ? costSentence({ loser: name, penalty: n }, rules) : n < 0 && t("recap.back", { name, n: -n });
  return ["social", "owned-up", "penalty", "lives"].map((why) => {
    const sums = new Map();
    for (const { player, amount } of payments.filter((one) => one.why === why))
      sums.set(player, (sums.get(player) ?? 0) + amount);
    const told = [...sums].map(sentence).filter(Boolean).join(" ");
    return told && h("p.payments", h("b", t(`recap.why.${why}`)), " ", told);
  });
}

function line({ player, bid, roll, passed, bluff, lifted, got_through: through, lowest, roll_off: rollOff }, game) {
  const place = (value) => game.ranking.indexOf(value) / (game.ranking.length - 1);
  // Two marks lean away from each other, so that neighbours on the ladder don't overlap.
  const mark = (kind, value, other) => {
    const vars = { at: place(value), lean: other ? Math.sign(place(value) - place(other)) : 0 };
    return value && h(`span.mark.${kind}`, { vars }, unseen(t(`recap.${kind}`)), figure(value, game));
  };
  const ends = bid && roll && [place(bid), place(roll)];
  const gap = ends && h("span.gap", { vars: { from: Math.min(...ends), to: Math.max(...ends) } });
  const tag = through ? "through" : bluff ? (lifted ? "caught" : "bluff") : bluff === false ? "true" : bid && "unknown";
  const remark = lowest ? t("recap.lowest") : rollOff ? t("bar.roll-off") : tag && t(`recap.${tag}`);
  return h(
    "li.claim",
    { class: classes({ bluff, through, lowest, unknown: tag === "unknown" }) },
    h("bdi", player),
    h("span.track", gap, roll !== bid && mark("rolled", roll, bid), mark("said", bid, roll)),
    h("small", passed && h("i", t("recap.passed")), remark),
  );
}

function luck({ player, luck: share }) {
  const vars = { from: Math.min(share, 0.5), to: Math.max(share, 0.5) };
  return h(
    "div.claim.luck",
    { class: classes({ bluff: share < 0.5 }) },
    h("bdi", player),
    h("span.track", h("span.gap", { vars })),
    h("small", percent(share)),
  );
}
