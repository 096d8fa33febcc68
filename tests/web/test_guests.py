"""Phones as seats, through the routes."""

import pytest
from msgspec.structs import replace

from companion import guests
from companion.archive.tonight import LONGEST_BREAK, Evening
from companion.referee import commands as do
from companion.referee.guests import allows
from tests.support.strangers import scan, tablet
from tests.support.tables import roll, start
from web.pairing import MOST_DEVICES


@pytest.fixture
def service(serve):
    return serve()


@pytest.fixture
def screen(service):
    return service.app.test_client()


@pytest.fixture
def idle_for(monkeypatch):
    """Makes it seem that long since the latest move."""
    return lambda seconds: monkeypatch.setattr(Evening, "_break", lambda _: seconds)


def guest(service, name):
    phone = scan(service, "join")
    assert join(phone, name) == "ok"
    return phone


def join(phone, name):
    return phone.post("/api/join", json={"name": name}).json.get("kind", "ok")


def send(phone, do, **fields):
    return phone.post("/api/commands", json={"do": do, **fields}).json.get("kind", "ok")


def listed(service):
    return [(one.name, one.seat) for one in service.table.view.guests]


def test_guests_wait_in_the_list_and_take_the_seats_of_their_names(service):
    ann, _, cat = (guest(service, name) for name in (" ann ", "Ben", "Cat"))
    assert listed(service) == [("ann", None), ("Ben", None), ("Cat", None)]
    start(service.table, ["Dan", "Ann", "Ben"])
    assert listed(service) == [("Ann", 1), ("Ben", 2)]
    assert ann.get("/api/device").json["id"] == service.table.view.guests[0].device
    assert (join(cat, "Cat"), service.table.view.players[-1].name, service.table.view.last.by) == ("ok", "Cat", "Cat")


def test_in_mid_game_a_phone_takes_only_a_persons_seat_that_no_phone_has(service):
    start(service.table, ["Ann", "Ben", do.Entrant("Pi", 1)])
    ann, other = guest(service, "ANN"), scan(service, "join")
    assert [join(other, name) for name in ("Ann", "A nn", "pi", "", "\u3164", "x" * 25)] == [
        *("seat-taken", "seat-taken", "same-name", "bad-name", "bad-name", "bad-name")
    ]
    assert (join(ann, "Ben"), join(other, "Ben"), len(service.table.view.players)) == ("seated", "ok", 3)


def test_a_phone_moves_for_its_own_seat_only(service):
    ann, ben, cat = (guest(service, name) for name in ("Ann", "Ben", "Cat"))
    start(service.table)
    roll(service.table, 31)
    assert [send(phone, "bid", value=65) for phone in (ben, cat, scan(service, "join"), ann)] == [
        *["not-allowed"] * 3,
        "ok",
    ]
    assert [one.actions for one in service.table.view.guests] == [(), ("roll", "lift"), ()]
    assert [send(phone, "lift") for phone in (ann, cat, ben)] == ["not-allowed", "not-allowed", "ok"]
    assert service.table.view.verdict.loser == "Ann"


@pytest.mark.parametrize(
    "command",
    [
        *({"do": name} for name in ("undo", "void", "end", "rematch", "next", "previous", "carried", "confirm")),
        *({"do": name, "player": "Ben"} for name in ("penalise", "leave", "sit-out", "assign", "join")),
        {"do": "lives", "player": "Ben", "lives": 6},
        {"do": "rename", "player": "Ben", "name": "Ann2"},
        {"do": "new", "players": ["A", "B"]},
        {"do": "enter", "bid": 66},
        {"do": "lift", "entry": 1},
        {"do": "shown"},
        {"do": "heard", "bid": 66},
    ],
    ids=str,
)
def test_undo_mends_and_penalties_stay_with_the_table(service, command):
    ben = guest(service, "Ben")
    start(service.table)
    roll(service.table, 31)
    before = service.table.submit(do.Bid(54))
    answer = ben.post("/api/commands", json=command)
    assert (answer.status_code, answer.json["kind"], service.table.view) == (403, "not-allowed", before)


def test_the_bidder_or_the_lifter_answers_a_lift_but_corrects_nothing(service):
    ann, ben, cat = (guest(service, name) for name in ("Ann", "Ben", "Cat"))
    start(service.table)
    roll(service.table, None)
    assert (send(ann, "bid", value=54), send(ben, "lift")) == ("ok", "ok")
    assert (send(cat, "enter", holds=True), send(ann, "enter", bid=31)) == ("not-allowed", "not-allowed")
    assert (send(ben, "enter", dice=[6, 5]), send(ben, "enter", dice=[3, 1])) == ("ok", "not-allowed")


def test_with_spoken_bids_the_next_player_rolls_and_lifts(service):
    ann, ben = guest(service, "Ann"), guest(service, "Ben")
    start(service.table, bids="spoken")
    roll(service.table, 31)
    assert [send(ann, "roll"), send(ann, "lift"), send(ben, "lift")] == ["not-allowed", "not-allowed", "ok"]
    assert send(ann, "enter", bid=31) == "ok"


def test_a_seat_outlasts_a_new_name_a_rematch_and_a_restart(serve):
    with serve() as first:
        ann = guest(first, "Ann")
        start(first.table)
        for command in (do.Rename("Ann", "Anna"), do.Rename("Ben", "Ann"), do.End(), do.Rematch()):
            first.table.submit(command)
    ann.application = (second := serve()).app
    assert (listed(second), send(ann, "bid", value=54)) == ([("Anna", 0)], "ok")


def test_the_table_frees_a_seat_and_deleting_a_player_leaves_no_name(service, screen):
    start(service.table)
    ann, _ = guest(service, "Ann"), guest(service, "Ben")
    screen.post("/api/guests/remove", json={"name": "ann"})
    assert (listed(service), send(ann, "roll")) == ([("Ben", 1)], "not-allowed")
    service.table.submit(do.End())
    assert screen.post("/api/forget", json={"player": "Ben"}).status_code == 200
    assert "Ben" not in str(service.store.kept("guests"))


def test_no_number_of_guests_evicts_a_paired_device_or_a_seated_guest(service, monkeypatch):
    monkeypatch.setattr(guests, "MOST_PHONES", 5)
    ipad, ann = tablet(service), guest(service, "Ann")
    ipad.get(service.pairing.link)
    phones = [scan(service, "join") for _ in range(MOST_DEVICES + 1)]
    roles = [device.get("/api/device").json["roles"][0] for device in (ipad, ann, phones[0], phones[-1])]
    assert roles == ["table", "guest", "watcher", "guest"]
    assert ann.post("/api/pair", json={}).status_code == 403


def test_nine_phones_load_at_once_even_from_one_address(service):
    phones = [scan(service, "join") for _ in range(9)]
    assert {phone.get("/static/icon.svg").status_code for _ in range(90) for phone in phones} == {200}


def test_guests_and_the_code_lapse_when_the_table_ends_the_evening(service, screen):
    ann, link = guest(service, "Ann"), f"/join/{service.guests.code}"
    screen.post("/api/tonight/end", json={})
    assert (listed(service), join(ann, "Ann"), ann.get(link).json["kind"]) == ([], "not-paired", "old-link")


def test_after_a_long_break_only_those_stay_who_have_just_scanned(serve, idle_for):
    with serve() as yesterday:
        guest(yesterday, "Ann")
        start(yesterday.table, ["Ann", "Ben"])
        yesterday.look_after()
    guest(today := serve(), "Ben")
    idle_for(LONGEST_BREAK)
    today.look_after()
    assert listed(today) == [("Ben", 1)]


def test_at_an_unattended_table_guests_start_games_and_mend_them(service, screen):
    ann, ben = guest(service, "Ann"), guest(service, "Ben")
    assert send(ann, "new", players=["Ann", "Ben"]) == "not-allowed"
    screen.post("/api/unattended", json={"on": True})
    assert [send(ann, "new", players=["Ann", "Ben"]) for _ in range(2)] == ["ok", "not-allowed"]
    assert (send(ann, "bid", value=54), send(ben, "enter", bid=53), service.table.view.last.by) == ("ok", "ok", "Ben")
    assert (send(scan(service, "join"), "undo"), send(ben, "penalise", player="Ann")) == ("not-allowed",) * 2
    assert (send(ann, "undo"), service.table.view.last.by, service.table.view.bid) == ("ok", "Ann", 54)
    assert service.table.submit(do.Undo()).last.by is None


def test_the_next_party_takes_over_a_game_that_has_lain_idle(service, screen, idle_for):
    screen.post("/api/unattended", json={"on": True})
    guest(service, "Ann")
    start(service.table, ["Ann", "Ben"])
    service.look_after()
    idle_for(guests.IDLE - 1)
    assert send(scan(service, "join"), "new", players=["Eve", "Ann"]) == "not-allowed"
    idle_for(guests.IDLE)
    service.look_after()
    assert service.table.view.idle
    eve, _ = guest(service, "Eve"), guest(service, "Ann")
    assert (listed(service), len(service.table.view.players)) == ([("Eve", None), ("Ann", None)], 2)
    assert send(eve, "new", players=["Eve", "Ann"]) == "ok"
    assert (listed(service), service.table.view.idle) == ([("Eve", 0), ("Ann", 1)], False)


def test_at_an_unattended_table_the_buttons_make_a_guest(service, screen):
    screen.post("/api/unattended", json={"on": True})
    (phone := tablet(service)).post("/api/pair", json={})
    assert service.pairing.buttons_held()
    assert (phone.get("/api/device").json["roles"], service.pairing.devices()) == (["guest", "watcher"], [])


def test_at_an_unattended_table_only_a_seated_guest_corrects_the_dice(service, screen):
    screen.post("/api/unattended", json={"on": True})
    start(service.table, ["Ann", "Ben"], lives=2)
    ann = guest(service, "Ann")
    roll(service.table, 31), service.table.submit(do.Bid(54)), service.table.submit(do.Lift())
    unseated = replace(service.table.view.guests[0], seat=None, actions=())
    assert not allows(service.table.view, unseated, do.Enter(dice=(6, 5)))
    assert (send(ann, "enter", dice=[6, 5]), service.table.view.verdict.loser) == ("ok", "Ben")
