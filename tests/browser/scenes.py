"""Positions that look different on the page. Each is played on a Box."""

from companion.referee import commands as do
from companion.referee.public import Choice

CROWD = [
    *("Ann", "Ben", "Cleo", "Dieter", "Evangelina Featherstone", "Femke", "Gus", "Hiro", "李", "O'Neil"),
    *("Jo 🎲", "Kees", "Lotte", "Maximilian", "Nora", "Omar", "Pia", "Quinn", "Ruth", "<b>"),
]
FOUR = CROWD[:4]
SIX = ["Maximilian", "Alexandra", "Mary Jo", "Christopher", "Mohammed", "Ben"]
MADE_RULES = (
    *("No first names", "Drink with your left hand", "No pointing"),
    *("Knock before you lift", "Bid in a whisper", "Thumbs on the table"),
)


def first_turn(box):
    box.start()


def bid_standing(box):
    box.start(FOUR)
    for roll, bid in ((41, 62), (65, 65), (31, 33)):
        box.turn(roll, bid)
        box.do("lift")
    box.turn(42, 54)


def ready(box):
    bid_standing(box)
    box.roll(43)
    box.table.show_dial(Choice("bid", 64))


def bluff(box):
    bid_standing(box)
    box.turn(53, 44)
    box.do("lift")


def truth_in_a_crowd(box):
    box.start(CROWD, {"lives": 12})
    box.do("sit-out", player="Gus")
    box.do("lives", player="Pia", lives=0)
    box.turn(66, 65)
    box.do("lift")


def trouble_in_a_crowd(box):
    box.start(CROWD, {"lives": "MEXICO"})
    box.do("lives", player="Ben", lives=2)
    box.turn(41, 52)
    box.roll(43)
    box.table.sight(None, "cocked", shaken=True)
    box.table.report("button-stuck", True, buttons=("bid",))


def asked_for_dice(box):
    box.start(CROWD[:3], {"stake": "pot"}, camera="missing")
    box.do("bid", value=63)
    box.do("lift")


def asked_for_the_bid(box):
    box.start(CROWD[:6], {"bids": "spoken", "lives": "MIA"})
    box.roll(52)
    box.do("lift")


def mexicali(box):
    box.start(CROWD[:5], "mexicali")
    box.turn(21, 21)
    box.turn(52, 32)
    box.do("rule", text="No first names")
    box.turn(21, 21)
    box.turn(55, 22)
    box.roll(41)


def may_pass(box):
    box.start(CROWD[:8], "maexchen")
    box.turn(41, 44)


def facing_21(box):
    box.start(rules={"pass": "on-21", "concede": True, "stake": "drinks"})
    box.turn(41, 21)


def open_rolls(box):
    box.start(CROWD[:3], "mexen")
    box.roll(54)
    box.roll(33)
    box.do("stand")
    box.roll(31)


def open_crowd_without_camera(box):
    box.start(CROWD, "open-mexico")
    box.roll(54)
    box.do("stand")
    box.roll(62)
    box.table.set_camera("none")


def long_round(box):
    box.start(CROWD[:5])
    for bid in (32, 43, 54, 61, 65, 22, 44):
        box.turn(41, bid)
    box.roll(52)


def whose_roll(box):
    box.start(FOUR)
    box.roll(43)
    box.turn(65, 64)


def was_that_a_lift(box):
    box.start(FOUR)
    box.turn(43, 52)
    box.table.remark(do.Uncovered())


def only_carried(box):
    box.start(FOUR)
    box.turn(43, 52)
    box.roll(43)
    box.do("lift", unbid=True)


def spoken_pass(box):
    box.start(FOUR, {"preset": "maexchen", "bids": "spoken"})
    box.roll(43)
    box.roll(52)


def verdict_with_six_rules(box):
    box.start(FOUR, "mexicali")
    for text in MADE_RULES:
        box.turn(21, 21)
        box.roll(41)
        box.do("rule", text=text)
        box.do("bid", value=21)
        box.do("lift")
    box.turn(41, 52, photo=b"never opened")
    box.do("enter", bid=53)
    box.turn(43, 54, photo=b"never opened")
    box.do("lift")


def verdict_in_doubt(box):
    box.start(CROWD[3:6])
    box.roll(43)
    box.turn(65, 64)
    box.do("lift")


def tied_after_a_21(box):
    box.start(CROWD[:3], "mexen")
    for value in (41, 21, 41):
        box.roll(value)
        if box.view.dice:
            box.do("stand")


def knocked_out_by_a_21(box):
    box.start(FOUR, {"lives": 1})
    box.turn(21, 21)
    box.do("lift")


def six_at_a_bid(box):
    box.start(SIX)
    box.turn(41, 52)
    box.turn(43, 62)


def six_at_a_verdict(box):
    six_at_a_bid(box)
    box.do("lift")


def question_long_ignored(box):
    box.start(SIX, "meyer")
    for roll in (41, 42, 43):
        box.roll(roll)
    for bid in (52, 53, 54, 61, 62, 63, 64):
        box.do("bid", value=bid)
        box.roll(41)


def social_takes_a_last_life(box):
    box.start(FOUR, {"preset": "mexicali", "lives": 2})
    box.do("penalise", player="Cleo")
    box.turn(41, 52)
    box.turn(41, 32)


def latecomer(box):
    box.start(CROWD[:3], "mexicali")
    for _ in range(2):
        box.do("penalise", player="Ben")
    box.do("join", player="Dieter")
    box.turn(41, 52)


def passed_and_judged(box):
    box.start(FOUR, "maexchen")
    box.turn(41, 52, photo=b"never opened")
    box.do("pass", value=53)
    box.do("lift")
    box.roll(41)


def three_answers(box):
    box.start(SIX, {"preset": "mexicali", "bids": "spoken", "lifts": "seen"})
    box.roll(41)
    box.roll(52)
    box.table.remark(do.Shown())


def few_bids(box):
    box.start(SIX, {"preset": "mexicali", "bids": "spoken", "lifts": "seen"})
    box.roll(41)
    box.roll(52)


def answered(box):
    box.start(SIX, {"bids": "spoken", "lifts": "seen", "reveal": True})
    for roll in (41, 65, 52):
        box.roll(roll, photo=b"never opened")
    box.table.remark(do.Shown())
    box.do("enter", holds=False)


def about_to_reveal(box):
    box.start(FOUR, {"lifts": "seen", "reveal": True})
    for roll, bid in ((52, 43), (41, 65), (64, 11), (53, 33)):
        box.turn(roll, bid, photo=b"never opened")


def revealed(box):
    about_to_reveal(box)
    box.table.remark(do.Shown())


def heard_bid(box):
    box.start(SIX, {"preset": "mexicali", "bids": "heard", "lifts": "seen"})
    box.roll(41)
    box.table.remark(do.Heard(54))


def heard_in_doubt(box):
    heard_bid(box)
    box.table.remark(do.Heard(44))


def heard_offer(box):
    heard_bid(box)
    box.roll(41)
    box.table.remark(do.Heard(32))


def won(box):
    box.start(CROWD[:3], {"lives": 2, "recap": True})
    for turns in (((42, 53), (31, 65), (55, 22)), ((61, 61), (43, 33)), ((32, 64), (41, 11), (52, 66)), ((54, 54),)):
        for roll, bid in turns:
            box.turn(roll, bid)
        box.do("lift")
    while not box.view.over:
        box.turn(41, 62)
        box.do("lift")


SCENES = (
    *(first_turn, bid_standing, ready, bluff, truth_in_a_crowd, trouble_in_a_crowd, asked_for_dice),
    *(asked_for_the_bid, mexicali, may_pass, facing_21, open_rolls, open_crowd_without_camera),
    *(long_round, whose_roll, was_that_a_lift, only_carried, spoken_pass, verdict_with_six_rules, verdict_in_doubt),
    *(tied_after_a_21, knocked_out_by_a_21, six_at_a_bid, six_at_a_verdict, won),
    *(question_long_ignored, social_takes_a_last_life, latecomer, passed_and_judged),
    *(three_answers, few_bids, answered, revealed, heard_bid, heard_in_doubt, heard_offer),
)


def play(scene, box):
    box.table.report("button-stuck", False)
    box.table.show_dial(None)
    scene(box)
