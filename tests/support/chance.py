"""Random house rules and random commands, for the property tests and the benchmarks."""

from companion.errors import MiaError
from companion.game.rules import PRESETS, RANKING
from companion.game.switches import CHOICES, parse_rules
from companion.referee import commands as do

NAMES = ["Ann", "Ben", "Cat", "Dan", "Eve", "Fay"]
PLAY = ("roll", "bid", "lift", "pass", "concede", "try", "stand")
_SPECIALS = ["reverse", "social", "make-rule", "stays", "free-roll"]


def dice(rng):
    return rng.randint(1, 6), rng.randint(1, 6)


def rules(rng):
    """A playable mix."""
    while True:
        typed = {"preset": rng.choice(list(PRESETS)), "lives": rng.choice([1, 2, 3, "MIA", None])}
        typed |= {key: rng.choice(choices) for key, choices in CHOICES.items() if rng.random() < 0.2}
        if rng.random() < 0.2:
            typed["specials"] = {str(roll): rng.choice(_SPECIALS) for roll in rng.sample(RANKING, 3)}
        if rng.random() < 0.2:
            typed["ranking"] = [*rng.sample(RANKING[:-1], 20), 21]
        try:
            parse_rules(typed)
        except MiaError:
            continue
        return typed


def play(rng, view):
    """A legal move that takes the game on."""
    if view.decide and rng.random() < 0.7:
        answer = rng.choice(view.decide.answers)
        return do.Enter(answer.dice, answer.bid, answer.holds)
    if view.asking and not (view.decide and "roll" in view.actions and rng.random() < 0.7):
        return do.Enter(dice=dice(rng)) if view.asking == "dice" else do.Enter(bid=rng.choice(view.enterable))
    moves = [move for move in view.actions if move in PLAY]
    match "bid" if "bid" in moves and rng.random() < 0.9 else rng.choice(moves):
        case "roll":
            return do.Roll(dice(rng) if rng.random() < 0.93 else None)
        case "bid":
            return do.Bid(rng.choice([*view.bids[:3], *view.bids[-1:], rng.choice(view.bids)]))
        case "pass":
            return do.Pass(rng.choice(view.passes or [None]))
        case move:
            return {"lift": do.Lift, "concede": do.Concede, "try": do.Try, "stand": do.Stand}[move]()


def anything(rng, view):
    """Any command at all, legal or not, but `new`."""
    name, names = rng.choice(NAMES), [player.name for player in view.players]
    entry = rng.choice([turn.entry for turn in view.turns] or [1])
    return rng.choice(
        [
            *[do.Undo()] * 5,
            *[do.Enter(dice=dice(rng)), do.Enter(bid=rng.choice(RANKING))] * 2,
            *(do.Roll(dice(rng)), do.Roll(), do.See(dice(rng)), do.See(), do.See(None, "one-die"), do.Opened()),
            *(do.Bid(rng.choice(RANKING), rng.random() < 0.5), do.Pass(rng.choice([None, *RANKING]))),
            *(do.Lift(), do.Next(), do.Next(rng.random() < 0.5), do.Concede(), do.Try(), do.Stand(), do.Believe()),
            *(do.Rule("No pointing"), do.Penalise(name), do.Lives(name, rng.randint(0, 3)), do.Void(), do.End()),
            *(do.Lift(unbid=True, unseen=rng.random() < 0.5), do.Carried(), do.Carried(), do.Previous(), do.Previous()),
            *(do.Confirm(rng.random() < 0.5), do.Back(), do.Uncovered(), do.Stand(early=True)),
            *(*[do.Shown()] * 4, do.Enter(holds=rng.random() < 0.5), do.Lift(entry=entry)),
            *(*[do.Heard(rng.choice(RANKING))] * 4, do.Heard(), do.Heard(rng.choice(RANKING), entry)),
            *[do.Bid(rng.choice(view.bids or RANKING), early=True)] * 2,
            *(do.Roll(dice(rng), again=True), do.Roll(dice(rng), excused=True), do.Roll(None, "cocked")),
            *(do.Assign(name), do.Assign(name, entry=entry), do.Carried(entry=entry), do.Confirm(entry=entry)),
            *(do.Enter(bid=rng.choice(RANKING), entry=entry), do.Rename(name, rng.choice(NAMES))),
            *(do.DeclineRule(), do.EditRule(0, "No names"), do.RemoveRule(0)),
            *(do.Join(name, handicap=True), do.Leave(name, keeps_round=True)),
            *(do.Join(name), do.Leave(name), do.SitOut(name), do.SitIn(name)),
            do.Reorder(tuple(rng.sample(names, len(names)))),
        ]
    )
