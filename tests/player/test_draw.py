"""It can't cheat, and can't be made to show its hand."""

from collections import Counter

import pytest
from msgspec.structs import replace
from scipy.stats import chi2_contingency, chisquare

from companion.game.rules import RANKING
from companion.player.draw import decide
from companion.player.policy import choices
from companion.player.seat import ANSWERING
from companion.referee import commands as do
from companion.referee.public import MadeRuleView
from tests.player.conftest import PI, SECRET, facing, position

SECRETS = [bytes([number]) for number in range(20)]
POOR = (4, 1)  # a roll that it bluffs with, in many ways


OPENING = position(do.Roll(), players=(PI, "Ann"))


def draws(view, dice, key="round", count=2000):
    return [decide(SECRET, replace(view, **{key: number}), dice) for number in range(count)]


def independent(first, second):
    pairs = Counter(zip(first, second, strict=True))
    return chi2_contingency([[pairs[a, b] for a in (False, True)] for b in (False, True)]).pvalue > 0.001


def decisions(evening):
    """What it would do now, under each of many secrets."""
    return [decide(secret, *evening.table.pi_peek()) for secret in SECRETS]


@pytest.mark.parametrize("secret", SECRETS[:6])
def test_it_acts_the_same_whatever_the_others_have_hidden(evening, secret):
    evening.seat(secret)
    evening.begin()
    seen = set()
    for roll in RANKING:
        evening.bid(divmod(roll, 10), 54)
        assert evening.table.pi_peek()[1] is None
        moves = [evening.wait(ANSWERING)]
        if moves == [do.Believe()]:
            evening.shake(POOR)
            moves.append(evening.wait(ANSWERING))
        seen.add(tuple(moves))
        evening.table.submit(do.Undo())
    assert len(seen) == 1


@pytest.mark.parametrize(
    "meddling", [do.Penalise("Ann"), do.Penalise("Pi"), do.Lives("Ann", 1), do.Lives("Pi", 20), do.Void(), do.End()]
)
def test_no_meddling_draws_again_for_the_roll_in_the_cup(evening, meddling):
    evening.begin((PI, "Ann"))
    evening.shake(POOR)
    before = decisions(evening)
    assert len(set(before)) > 3
    evening.table.submit(meddling)
    assert evening.table.pi_peek()[1] is None or decisions(evening) == before
    evening.table.submit(do.Undo())
    assert evening.table.pi_peek()[1] is None or decisions(evening) == before


def test_shaking_up_the_same_roll_or_losing_sight_of_it_draws_nothing_new(evening):
    evening.begin((PI, "Ann"))
    evening.shake(POOR)
    before = decisions(evening)
    evening.shake(POOR[::-1])
    assert decisions(evening) == before
    evening.table.set_camera("stalled")
    evening.table.set_camera(None)
    evening.table.sight(POOR, None, shaken=False)
    assert decisions(evening) == before


def test_a_voided_round_is_replayed_with_the_same_draws(evening):
    evening.begin((PI, "Ann"))
    evening.shake(POOR)
    before = decisions(evening)
    for _ in range(2):
        evening.table.submit(do.Void())
        evening.shake(POOR)
        assert decisions(evening) == before


def test_no_correction_has_it_bid_twice_on_one_roll(evening):
    evening.begin()
    evening.bid((3, 1), 52)
    evening.shake(POOR)
    entry = evening.view.turns[0].entry
    assert isinstance(evening.wait(), do.Bid)
    assert evening.table.submit(do.Enter(bid=66, entry=entry)).voided == 1


def test_a_made_up_rule_draws_nothing_new():
    ruled = replace(OPENING, made_rules=(MadeRuleView("Ann", "No names"),), seq=99)
    assert draws(ruled, POOR, count=50) == draws(OPENING, POOR, count=50)


def test_a_restart_changes_no_move(evening):
    evening.begin((PI, "Ann"))
    evening.shake(POOR)
    before = decisions(evening)
    evening.restart()
    assert decisions(evening) == before


def test_a_bluff_stays_put_as_the_truth_would_when_the_standing_bid_is_another():
    assert draws(facing(42, do.Roll()), POOR, count=200) == draws(facing(43, do.Roll()), POOR, count=200)


@pytest.mark.parametrize("key", ["round", "game"])
@pytest.mark.parametrize(("view", "dice"), [(OPENING, POOR), (facing(62), None)], ids=["bid", "answer"])
def test_draws_follow_the_policy_and_do_not_repeat(view, dice, key):
    chances, moves = choices(view, dice and 41), draws(view, dice, key)
    counts = Counter(moves)
    scale = len(moves) / sum(chances.values())
    assert chisquare([counts[move] for move in chances], [p * scale for p in chances.values()]).pvalue > 0.001
    usual = [move == max(chances, key=chances.get) for move in moves]
    assert independent(usual[1:], usual[:-1])


def test_its_answer_to_one_bid_says_nothing_of_another():
    assert independent(*([move == do.Lift() for move in draws(facing(bid), None)] for bid in (62, 63)))


def test_its_bluff_with_one_roll_says_nothing_of_another():
    assert independent(*([move.value > 60 for move in draws(OPENING, dice)] for dice in (POOR, (4, 2))))


def test_its_answer_says_nothing_of_its_bluff():
    lifts = [move == do.Lift() for move in draws(facing(54), None)]
    assert independent(lifts, [move.value > 61 for move in draws(facing(54, do.Roll()), POOR)])


def test_two_of_its_seats_do_not_play_alike():
    other = position(do.Roll(), players=(do.Entrant("Pi 2", 3), "Ann"))
    assert independent(*([move.value > 60 for move in draws(view, POOR)] for view in (OPENING, other)))
