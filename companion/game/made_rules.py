"""The rules that players make up. Each is known by the roll whose bid earned it."""

from msgspec.structs import replace

from companion.game.state import Game, MadeRule
from companion.refusals import Refused

LONGEST_RULE = 120  # characters
MOST_RULES, MOST_RIGHTS = 50, 20


def grant_rule(game: Game) -> Game:
    """The standing bid is believed or proved. If it is a `make-rule`, its bidder may make one."""
    claim = game.round.claim
    if claim is None or claim.owned_up or game.rules.special(claim.value) != "make-rule":
        return game
    return replace(game, rights=(*game.rights, MadeRule(claim.roll, claim.player))[-MOST_RIGHTS:])


def make_rule(game: Game, roll: int, text: str) -> Game:
    """With no text, the player makes none."""
    if text and len(game.made_rules) == MOST_RULES:
        raise Refused("too-many", most=MOST_RULES)
    before, right, rest = _around(game.rights, roll)
    return replace(game, rights=before + rest, made_rules=game.made_rules + _worded(right, text))


def reword_rule(game: Game, roll: int, text: str) -> Game:
    """With no text, the rule is struck out."""
    before, rule, rest = _around(game.made_rules, roll)
    return replace(game, made_rules=before + _worded(rule, text) + rest)


def _worded(rule: MadeRule, text: str) -> tuple[MadeRule, ...]:
    return (replace(rule, text=text),) if text else ()


def _around(rules: tuple[MadeRule, ...], roll: int) -> tuple[tuple[MadeRule, ...], MadeRule, tuple[MadeRule, ...]]:
    for index, rule in enumerate(rules):
        if rule.roll == roll:
            return rules[:index], rule, rules[index + 1 :]
    raise Refused("no-such-rule")
