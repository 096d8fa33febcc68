"""The one way from a state to the public view. Each field is named here, so a new field of the state stays private."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from companion.game import hidden, open_rolls, score
from companion.game.legal import ANSWERS, MOVES
from companion.game.lift import lifter, tested_against
from companion.game.rounds import after, places, ranks, roll_limit
from companion.game.rules import BID_SPECIALS, Dice, Rules, value_of
from companion.game.seating import FEWEST_PLAYERS
from companion.game.state import Claim, Result, Seat, Verdict
from companion.referee import entering, heard, legal, lifts, mends, public, questions, reveal, strip
from companion.referee.cup import cup_state
from companion.referee.guests import Guest, guest_views
from companion.referee.history import rematch_players
from companion.referee.names import shown_name
from companion.referee.notices import notices
from companion.referee.public import Answer, Choice, Fault, Question, View
from companion.referee.state import Row, State
from companion.referee.timeline import Timeline
from companion.refusals import Refused

Names = Sequence[str]


class BoxState(Struct, frozen=True):
    """What the view tells beside the game. None of it is stored."""

    camera: str | None = None  # its fault
    camera_kind: str = "none"
    away: bool = False
    uncovered: bool = False  # the cup is off, so whatever is said may be about the dice
    microphone: str = "off"
    dial: Choice | None = None
    refusal: public.Refusal | None = None
    faults: tuple[Fault, ...] = ()
    photo: str | UnsetType | None = UNSET  # the address of the verdict's picture
    read: Dice | UnsetType | None = UNSET
    guests: tuple[Guest, ...] = ()
    by: str | None = None  # the guest who sent the latest command
    unattended: bool = False
    idle: bool = False


def view(head: Row | None, seq: int, box: BoxState = BoxState()) -> View:
    shown = View(
        seq,
        unattended=box.unattended,
        idle=box.idle,
        camera=box.camera,
        camera_kind=box.camera_kind,
        cup="offline" if box.camera else cup_state(head.state.latest) if head else "waiting",
        away=box.away,
        microphone=box.microphone,
        dial=box.dial,
        refusal=box.refusal,
        notices=box.faults,
    )
    shown = _with_game(shown, head, box) if head else shown
    return replace(shown, guests=tuple(guest_views(box.guests, head, shown)))


def _with_game(shown: View, head: Row, box: BoxState) -> View:
    timeline, game, names = head.state.timeline, head.state.game, [shown_name(name) for name in head.state.names]
    shown = _with_moves(_with_mends(shown, timeline, names), head, names, blind=box.camera is not None)
    shown = _with_rolls(_with_bids(shown, head.state, names), head.state.latest, names)
    now, shown = game.round, _with_lift(shown, timeline, names, box)
    told = [public.NoticeView(one.kind, _name(names, one.player)) for one in notices(timeline, asked=shown.in_doubt)]
    told += [public.NoticeView("enter-dice" if shown.asking == "dice" else "enter-bid")] * bool(shown.asking)
    return replace(
        shown,
        game=head.game,
        rules=game.rules,
        phase=now.phase,
        round=now.number,
        voided=now.voided,
        players=tuple(player_view(seat, game.score, names) for seat in game.seats if not seat.left),
        left=tuple(player_view(seat, game.score, names) for seat in game.seats if seat.left),
        direction=game.direction,
        turn=None if game.over or head.state.waiting else names[now.turn],
        over=game.over,
        stopped=now.stopped,
        winner=_name(names, now.winner),
        places=tuple(names[player] for player in places(game)) if game.over else (),
        ranks=ranks(game) if game.over else (),
        pot=sum(map(score.paid, game.score)),
        most_lives=game.rules.most_lives,
        may_aim=game.over or not (now.begun or head.state.waiting),
        listens=None if box.uncovered else heard.listens(head.state.latest),
        heard=heard.heard_view(head.state.latest),
        press=_press(shown, game.rules),
        last=public.LastView(head.act.do, _name(names, head.act.player), head.act.value, head.act.judged, box.by),
        turns=strip.turns(timeline, head.state.waiting, names),
        notices=(*told, *box.faults),
        made_rules=tuple(public.MadeRuleView(names[rule.player], rule.text) for rule in game.made_rules),
        rule_makers=tuple(names[right.player] for right in game.rights),
    )


def _with_lift(shown: View, timeline: Timeline, names: Names, box: BoxState) -> View:
    game, claim, rules = timeline.game, timeline.game.round.claim, timeline.game.rules
    if verdict := timeline.verdict:
        told = replace(verdict_view(rules, verdict, names), photo=box.photo, read=box.read)
        if rules.reveal and verdict.claim:
            rolls = tuple(reveal.revealed(timeline, roll, names[roll.player]) for roll in reveal.rolls(timeline))
            told = replace(told, reveal=rolls, boldest=reveal.boldest(timeline, rolls))
        shown = replace(shown, verdict=told)
    if not (claim and (answers := lifts.answers(timeline)) and (roll := mends.lifted_roll(timeline))):
        return shown
    loser = {True: names[lifter(game)], False: names[claim.player]}
    offered = (
        public.LiftAnswer(way.holds, said.bid, said.dice, loser[way.holds], way.penalty, way.whole_drink)
        for way, said in answers.items()
    )
    test, against = tested_against(rules, claim)
    said_by = game.round.trail[-2][0] if test == "previous" and not against else claim.player
    others = tuple(names[one] for one in strip.owners(timeline, roll) if one != roll.player and not claim.passed)
    decide = public.Decide(None if against else names[said_by], test, against, tuple(offered), roll.landing.id, others)
    return replace(shown, dice=claim.dice, decide=decide)


def _with_mends(shown: View, timeline: Timeline, names: Names) -> View:
    def answer(offer: questions.Offer) -> Answer:
        earlier = bool(offer.do == "next" and cup and len(cup.turn) > 1 and offer.roll.turn is not cup.turn)
        return Answer(offer.do, names[offer.player], earlier=earlier, entry=offer.roll.landing.id)

    cup, asked, question, offers = timeline.cup, questions.question(timeline), None, []
    if asked:
        roll, entry, offers = asked[0], asked[0].landing.id, asked[1][:1]
        bumped = [Answer("confirm", bumped=True, entry=entry)] * (roll.extra and not roll.landing.excused)
        first, *others = map(answer, asked[1])
        same = Answer("confirm", names[roll.player], entry=entry)
        question = Question("whose-roll", (first, same, *bumped, *others), entry)
    if off := questions.uncovered(timeline):
        question = Question("was-lift", (Answer("lift", entry=off.entry), Answer("confirm")), off.entry)
    for do in questions.EDITS:
        if not any(offer.do == do for offer in offers):
            offers += filter(None, [questions.offer(timeline, do, questions.meant_by(timeline, do))])
    asking, enterable = entering.asking(timeline), entering.enterable(timeline)
    has_dice = asking != "dice" and timeline.game.round.phase != "lifted" and entering.has_dice_to_enter(timeline)
    return replace(
        shown,
        asking=asking,
        question=question,
        in_doubt=bool(asked),
        mends=tuple(map(answer, offers)),
        corrects=("dice",) * has_dice + ("bid",) * bool(enterable) + ("holds",) * entering.was_answered(timeline),
        enterable=enterable,
    )


def _with_moves(shown: View, head: Row, names: Names, *, blind: bool) -> View:
    timeline, game, undo, unbid_lifter = head.state.timeline, head.state.game, head.back and head.back.act, None
    lists = dict.fromkeys(("roll", "bid", *ANSWERS), head.state.latest)
    moves = [do for do in MOVES if not legal.objection(lists.get(do, timeline), do, blind=blind)]
    has_pi = any(seat.level for seat in game.seats)
    pi_moves = [do for do in moves if do != "roll" and legal.is_pi_move(head.state.latest, do)] if has_pi else []
    if shown.asking == "bid":  # the Pi answers no bid that it doesn't know
        moves, pi_moves = [do for do in moves if do not in pi_moves], []
    others = {
        "assign": mends.mendable(timeline),
        "confirm": shown.question,
        "enter": shown.asking or shown.corrects,
        "undo": undo,
        "rematch": game.over and len(rematch_players(head.state)) >= FEWEST_PLAYERS,
    }
    with suppress(Refused):
        unbid_lifter = names[legal.unbid_lifter(timeline, blind=blind)]
    return replace(
        shown,
        actions=(*moves, *(mend.do for mend in shown.mends), *filter(others.get, others), "rename", "new"),
        pi_moves=tuple(pi_moves),
        undo=public.MoveView(undo.do, _name(names, undo.player), undo.value) if undo else None,
        unbid_lifter=unbid_lifter,
    )


def _with_bids(shown: View, state: State, names: Names) -> View:
    timeline, game, now, latest = state.timeline, state.game, state.game.round, legal.facing(state.latest, "bid")
    rules, claim, to_beat, bidding = game.rules, now.claim, hidden.to_beat(game), now.phase == "bidding"
    bids = (legal.bids(latest) or hidden.bids_left(latest)) if latest.round.phase == "bidding" else ()
    may_lift = "lift" in shown.actions
    unshaken = bidding and not now.cup and timeline.rolls and timeline.rolls[-1].landing.unseen
    bid_blind = claim and unshaken and game.seat(claim.player).level and not claim.passed
    said = state.latest.move_at(state.latest.latest)  # so that BID, pressed by habit, only confirms what was heard
    offer = said.heard[-1] if said and said.heard else rules.lowest_plain_bid(hidden.to_beat(latest))
    speaks = rules.rolls_pass_the_turn and now.cup and (may_lift or shown.asking)
    return replace(
        shown,
        bid=claim.value if claim else None,
        claim=_claim(rules, claim, names) if claim else None,
        trail=tuple(public.TrailView(names[player], value) for player, value in _trail(now.trail, claim)),
        to_beat=to_beat,
        ways_to_beat=rules.ways(rules.raises(to_beat)) if to_beat and bidding else None,
        lifter=names[lifter(legal.facing(timeline, "lift"))] if may_lift or now.phase == "lifted" else None,
        speaker=names[now.turn] if speaks else None,
        after_speaker=names[after(game, now.turn)] if speaks else None,
        shake_for=names[claim.player] if claim and bid_blind else None,
        believed=now.believed and not now.cup,
        bids=bids,
        own_ups=legal.own_ups(latest) if bids else (),
        passes=hidden.passes_left(state.latest.game) if "pass" in shown.actions and rules.pass_ == "higher" else (),
        offer=offer if bids else None,
    )


def _trail(trail: Sequence[tuple[int, int | None]], claim: Claim | None) -> Sequence[tuple[int, int | None]]:
    """The standing bid's value may have been told only at its lift."""
    return (*trail[:-1], (claim.player, claim.value)) if claim else ()


def _with_rolls(shown: View, timeline: Timeline, names: Names) -> View:
    game, now = timeline.game, timeline.game.round
    in_the_open, may_roll = now.phase in ("open", "trying"), "roll" in shown.actions
    dice = now.cup.dice if now.cup and in_the_open else None
    roll_awaited = shown.cup == "waiting" or dice is not None or game.rules.rolls_pass_the_turn
    rolled_off = (result.player for result in now.results if result.roll_off == now.roll_off)
    return replace(
        shown,
        cup_reason=timeline.cup.landing.reason if timeline.cup else None,
        rolls=now.cup.rolls if now.cup else 0,
        roll_limit=roll_limit(game),
        dice=dice,
        special=open_rolls.special(game, dice) if dice else None,
        may_be_missed=may_roll and roll_awaited and shown.cup != "offline",
        takes_dice=may_roll and in_the_open and shown.cup == "offline",
        results=results_view(now.results, names),
        roll_off=now.roll_off,
        tied=tuple(names[player] for player in (*rolled_off, now.turn, *now.to_roll)) if now.roll_off else (),
        stake=open_rolls.stake(game),
    )


def verdict_view(rules: Rules, verdict: Verdict, names: Names) -> public.VerdictView:
    claim, lifted = verdict.claim, verdict.why in ("holds", "bluff")
    test, against = tested_against(rules, claim) if lifted and claim else (None, None)
    return public.VerdictView(
        bid=claim.value if claim else None,
        roll=value_of(verdict.dice) if verdict.dice else None,
        holds=verdict.why == "holds" if lifted else None,
        loser=_name(names, verdict.loser),
        penalty=verdict.penalty,
        whole_drink=verdict.whole_drink,
        why=verdict.why,
        test=test,
        against=against,
        round=verdict.round,
        bidder=names[claim.player] if claim else None,
        lifter=_name(names, verdict.lifter),
        dice=verdict.dice,
        results=results_view(verdict.results, names),
    )


def results_view(turns: tuple[Result, ...], names: Names) -> tuple[public.ResultView, ...]:
    return tuple(public.ResultView(names[turn.player], turn.roll, turn.roll_off) for turn in turns)


def player_view(seat: Seat, accounts: score.Score, names: Names) -> public.PlayerView:
    account = accounts[seat.id]
    counts = score.lives(account), account.penalties, account.whole_drinks
    handicap = max(-account.start, 0)
    return public.PlayerView(
        names[seat.id], *counts, seat.level, seat.sitting_out, seat.id, score.paid(account), handicap
    )


def _name(names: Names, player: int | None) -> str | None:
    return None if player is None else names[player]


def _press(shown: View, rules: Rules) -> Choice | None:
    """What BID does while the dial is untouched. It never acts for the Pi, nor hurries it."""
    moves = () if "lift" in shown.pi_moves else set(shown.actions) - set(shown.pi_moves)
    if "stand" in moves:
        return Choice("stand")
    if "bid" in moves and rules.bids != "spoken":
        return Choice("bid", shown.offer) if shown.offer else None
    if shown.decide and (rules.bids != "pressed" or rules.lifts == "seen"):
        return Choice("holds")
    unseen_roll = "roll" in moves and shown.cup == "offline" and not shown.asking
    return Choice("roll") if unseen_roll else None


def _claim(rules: Rules, claim: Claim, names: Names) -> public.ClaimView:
    special = rules.special(claim.value)
    effect = "owned-up" if claim.owned_up else special if special in BID_SPECIALS else None
    return public.ClaimView(names[claim.player], names[claim.roller], claim.previous, claim.passed, effect)
