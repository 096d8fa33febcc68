import ast
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from companion.game.rules import MIA, PRESETS, Rules
from companion.player import policy
from companion.player.heuristic import estimate
from companion.player.plan import NOTHING, equilibrium, is_solved
from companion.player.policy import choices
from companion.referee import commands as do
from tests.player.conftest import PI, facing
from tests.support.best_response import best_response
from tests.support.matches import wins
from tools.solve import solve_match, solve_round

OPENER_WINS = 0.64794


def test_the_solver_writes_the_table_that_is_shipped():
    solved, shipped = solve_round(), equilibrium()
    assert solved.keys() == shipped.keys()
    for to_beat, turn in solved.items():
        assert turn.value == pytest.approx(shipped[to_beat].value, abs=1e-5)
        assert turn.lifts == pytest.approx(shipped[to_beat].lifts, abs=1e-4)
        for roll, mix in turn.bids.items():
            for bid in turn.lifts:
                assert mix.get(bid, 0) == pytest.approx(shipped[to_beat].bids[roll].get(bid, 0), abs=1e-4)


def test_the_known_values_of_a_round():
    assert (1 + equilibrium()[NOTHING].value) / 2 == pytest.approx(OPENER_WINS, abs=5e-6)
    assert equilibrium()[54].value == 0


@pytest.mark.parametrize("loser_opens", [True, False])
def test_winning_the_round_pays_at_all_lives(loser_opens):
    match = solve_match(OPENER_WINS, loser_opens)
    assert match[1, 1] == OPENER_WINS
    assert match[1, 20] < match[20, 20] < match[20, 1]


def test_a_match_in_which_losing_a_round_could_pay_is_refused():
    with pytest.raises(RuntimeError, match="doesn't pay"):
        solve_match(1.0)


def test_a_best_response_gains_nothing_on_the_top_level_and_more_on_each_below():
    value = solve_match(OPENER_WINS)
    top, middle, low = (best_response(level) for level in (3, 2, 1))
    for mine, its in ((1, 1), (1, 3), (3, 2)):
        assert top(mine, its, True) == pytest.approx(value[mine, its], abs=1e-5)
        assert top(mine, its, False) == pytest.approx(1 - value[its, mine], abs=1e-5)
    assert top(2, 2, True) + 0.05 < middle(2, 2, True) < low(2, 2, True) - 0.05


def test_the_heuristic_comes_upon_the_equilibrium_where_one_is_known(monkeypatch):
    plan = estimate(Rules(), 2)
    monkeypatch.setattr(policy, "_plan", lambda *_: (Rules(), plan))
    assert best_response(3)(1, 1, True) == pytest.approx(OPENER_WINS, abs=1e-5)
    assert best_response(3)(1, 1, False) == pytest.approx(1 - OPENER_WINS, abs=1e-5)


@pytest.mark.parametrize(("preset", "least"), [("mia", 99), ("mexicali", 150)])
def test_it_wins_clearly_more_than_its_share_at_a_table_of_four(preset, least):
    """Chance wins 75 of 300, and 99 less than once in a thousand tries. The beginner must miss the mark."""
    others, rules = ("truthful", "minimum raise", "lifts from 61"), replace(PRESETS[preset], lives=3)
    assert wins(("level 3", *others), rules, 300) >= least > wins(("level 1", *others), rules, 300)


@pytest.mark.parametrize(
    ("rules", "players", "solved"),
    [
        (Rules(lives="MEXICO", stake="pot", ends="first-out", opener="winner", concede=True, recap=True), 2, True),
        (Rules(), 3, False),
        (Rules(opener="lifter"), 2, False),
        (Rules(false_21=2), 2, False),
        (PRESETS["meyer"], 2, False),
    ],
)
def test_which_tables_are_solved(rules, players, solved):
    assert is_solved(rules, players) == solved


def test_the_last_two_of_a_larger_table_play_the_solved_game():
    view = facing(62, players=("Ann", PI, "Ben"))
    crowded = choices(view, None)
    view = replace(view, players=(*view.players[:2], replace(view.players[2], lives=0)))
    assert crowded != choices(view, None) == choices(facing(62), None)


@pytest.mark.parametrize(
    ("rules", "way_out"),
    [(PRESETS["maexchen"], {do.Concede()}), (Rules(pass_="on-21"), {do.Pass()}), (Rules(concede=True), set())],
)
def test_it_mixes_lifts_of_a_21_with_a_way_out_that_pays(rules, way_out):
    assert set(choices(facing(MIA, rules=rules), None)) == {do.Lift(), *way_out}


def test_it_lifts_its_own_dice_when_they_come_back_higher():
    view = facing(52, do.Pass(53), players=(PI, "Ann"), rules=PRESETS["maexchen"])
    assert choices(view, None) == {do.Lift(): 1}


def test_it_owns_up_rather_than_pay_double_for_a_false_21():
    view = facing(66, do.Roll(), rules=Rules(own_up=True, false_21=2))
    assert [choices(view, roll) for roll in (43, MIA)] == [{do.Bid(43): 1}, {do.Bid(MIA): 1}]


@pytest.mark.parametrize(("standing", "bid"), [(31, 54), (54, 61), (66, MIA)])
def test_blind_it_bids_what_is_likely_or_else_the_least(standing, bid):
    assert choices(facing(standing, do.Roll()), None) == {do.Bid(bid): 1}


def test_it_needs_no_numerical_library():
    script = "import sys, companion.player; print(list(sys.modules))"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert {"numpy", "scipy", "cv2"}.isdisjoint(ast.literal_eval(run.stdout))
