// A finished game, claim against truth. Each bid is a line along the ladder, from what lay there to what was said.

import { dice, numeral, unseen } from "../art.js";
import { classes, h } from "../dom.js";
import { facesOf, figure, whySentence, written } from "../phrases.js";
import { language, t } from "../words.js";

export function recap(game) {
  const legend = h("p.legend", h("span", h("i.rolled"), t("recap.rolled")), h("span", h("i.said"), t("recap.said")));
  const rounds = game.rounds.map((one) => round(one, game));
  return [
    h("div.awards", boldest(game), worst(game), unluckiest(game)),
    h("section.card", h("h2", t("recap.rounds")), legend, rounds.length ? rounds : h("p", t("recap.nothing"))),
    game.luck.length > 0 &&
      h("section.card", h("h2", t("recap.luck")), h("p.hint", t("recap.luck-hint")), game.luck.map(luck)),
  ];
}

const percent = (share) => share.toLocaleString(language(), { style: "percent" });

function award(kind, name, picture, sentence) {
  const body = name ? [h("b", h("bdi", name)), h("div.exhibit", picture), h("p", sentence)] : h("p", t("recap.nobody"));
  return h(`section.card.award.${kind}`, h("h2", t(`recap.${kind}`)), body);
}

function claimAward(kind, name, claim, game) {
  if (!claim) return award(kind);
  const values = { bid: written(claim.bid, game), roll: written(claim.roll, game), n: claim.round };
  return award(
    kind,
    name,
    [numeral(figure(claim.bid, game)), dice(facesOf(claim.roll))],
    t(`recap.${kind}-text`, values),
  );
}

const boldest = (game) => claimAward("boldest", game.boldest_bluff?.player, game.boldest_bluff, game);
const worst = (game) => claimAward("worst", game.worst_call?.lifter, game.worst_call, game);

function unluckiest({ unluckiest: one }) {
  if (!one) return award("unluckiest");
  const sentence = t("recap.unluckiest-text", { n: one.rolls, share: percent(one.luck) });
  return award("unluckiest", one.player, h("span", numeral(Math.round(one.luck * 100)), h("small", "%")), sentence);
}

function round({ round: n, claims, results, verdict }, game) {
  const outcome = verdict ? whySentence(verdict, game) : t("recap.voided");
  const lines = [...claims, ...results].map((claim) => line(claim, game));
  return h("div.round", h("h3", t("bar.round", { n }), h("small", outcome)), h("ol", lines));
}

function line({ player, bid, roll, bluff, lifted, got_through: through }, game) {
  const place = (value) => game.ranking.indexOf(value) / (game.ranking.length - 1);
  // Two marks lean away from each other, so that neighbours on the ladder don't overlap.
  const mark = (kind, value, other) => {
    const vars = { at: place(value), lean: other ? Math.sign(place(value) - place(other)) : 0 };
    return value && h(`span.mark.${kind}`, { vars }, unseen(t(`recap.${kind}`)), figure(value, game));
  };
  const ends = bid && roll && [place(bid), place(roll)];
  const gap = ends && h("span.gap", { vars: { from: Math.min(...ends), to: Math.max(...ends) } });
  const tag = through ? "through" : bluff ? (lifted ? "caught" : "bluff") : bluff === false ? "true" : bid && "unknown";
  return h(
    "li.claim",
    { class: classes({ bluff, through }) },
    h("bdi", player),
    h("span.track", gap, roll !== bid && mark("rolled", roll, bid), mark("said", bid, roll)),
    h("small", tag && t(`recap.${tag}`)),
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
