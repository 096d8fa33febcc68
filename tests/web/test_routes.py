import json

import pytest

from tests.support.strangers import tablet
from tests.support.tables import play_round, start
from web.guard import BURST, PER_SECOND, RateLimit
from web.pairing import ASKS_FOR, MOST_DEVICES, Pairing

NEW = {"do": "new", "players": ["Ann", "Ben"]}


@pytest.fixture
def service(serve):
    return serve()


@pytest.fixture
def pi(service):
    return service.app.test_client()


def test_a_command_returns_the_view(pi):
    assert pi.post("/api/commands", json=NEW).json == pi.get("/api/state").json
    assert pi.get("/api/state").json["cup"] == "offline"


@pytest.mark.parametrize(
    ("body", "status", "kind"),
    [
        ('{"do": "lift"}', 409, "nothing-to-lift"),
        ('{"do": "bid", "value": 45}', 409, "no-such-bid"),
        ('{"do": "bid", "value": 54, "at": 0}', 409, "stale"),
        ('{"do": "roll", "dice": [2, 1]}', 409, "camera-only"),
        ('{"do": "new", "players": ["A", "B"], "rules": "mya"}', 400, "malformed"),
        ('{"do": "bid", "value": "54"}', 400, "malformed"),
        ('{"do": "penalise", "player": "\\ud800"}', 400, "malformed"),
        ("{", 400, "malformed"),
        (" " * 20_000, 413, "request-entity-too-large"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_command_is_refused_and_changes_nothing(pi, body, status, kind):
    before = pi.post("/api/commands", json=NEW).json
    response = pi.post("/api/commands", data=body, content_type="application/json")
    assert (response.status_code, response.json["kind"], bool(response.json["error"])) == (status, kind, True)
    assert pi.get("/api/state").json == before


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "evil.example"}, 403),
        ({"Host": "localhost.evil.example"}, 403),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:81"}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Host": "10.42.0.1", "Origin": "http://10.42.0.1"}, 200),
        ({"Host": "[::1]:8021"}, 200),
    ],
)
def test_another_site_cannot_use_the_table(pi, headers, status):
    response = pi.post("/api/commands", data=json.dumps(NEW), headers={"Content-Type": "application/json"} | headers)
    assert response.status_code == status
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_the_peek_route_exists_only_in_the_demo(pi):
    assert pi.get("/api/demo/peek").status_code == 404


def test_pairing_by_the_link_survives_a_restart_and_can_be_revoked(serve):
    with serve() as first:
        ipad = tablet(first)
        assert ipad.get("/pair/guess").status_code == 403
        assert ipad.get(first.pairing.link).status_code == 302
    second = serve()
    ipad.application, link = second.app, second.pairing.link
    assert ipad.post("/api/commands", json=NEW).status_code == 200
    assert ipad.post("/api/devices/revoke", json={"id": ipad.get("/api/device").json["id"]}).json == {"devices": []}
    assert (ipad.post("/api/commands", json=NEW).status_code, ipad.get(link).status_code) == (403, 403)
    assert ipad.get(second.pairing.link).status_code == 302


def test_the_buttons_pair_only_a_device_that_asks_alone(service):
    ipad, stranger = tablet(service), tablet(service, "192.0.2.66")
    for client in (ipad, stranger):
        client.post("/api/pair", json={})
    assert (ipad.get("/api/device").json["others_asking"], service.pairing.buttons_held()) == (1, False)
    ipad.post("/api/pair", json={})
    ipad.post("/api/pair", json={})
    assert service.pairing.buttons_held()
    assert [client.get("/api/device").json["paired"] for client in (ipad, stranger)] == [True, False]


def test_asking_expires_and_a_full_list_never_locks_the_owner_out(service, clock):
    pairing = Pairing(service.store, service.guests, lambda: None, clock)
    pairing.ask("", "early")
    clock.now += ASKS_FOR
    assert not pairing.buttons_held()
    tokens = [pairing.follow_link(pairing.link, "tablet") for _ in range(MOST_DEVICES + 1)]
    assert [pairing.roles(token) for token in (tokens[0], tokens[-1], "")] == [[], ["table"], []]


def test_each_address_has_its_own_rate(clock):
    limit = RateLimit(clock)
    assert sum(limit.allows("a") for _ in range(BURST * 2)) == BURST
    clock.now += 1
    assert (sum(limit.allows("a") for _ in range(BURST)), limit.allows("b")) == (PER_SECOND, True)


def test_a_flood_from_a_watcher_does_not_limit_a_paired_tablet_at_the_same_address(service):
    watcher, ipad = tablet(service), tablet(service)
    ipad.get(service.pairing.link)
    assert 429 in {watcher.get("/api/state").status_code for _ in range(BURST * 3)}
    assert ipad.post("/api/commands", json=NEW).status_code == 200


def test_the_tables_own_rule_sets(serve, tmp_path):
    (tmp_path / "house.toml").write_text('preset = "meyer"\nlives = "MEYER"')
    with serve() as first:
        pi = first.app.test_client()
        for name, lives in (("Friday", 2), ("<b>", 3), ("friday", 4)):
            pi.post("/api/rules/save", json={"name": name, "rules": {"lives": lives}})
        assert pi.post("/api/rules/check", json={"rules": {"lifter": "previous"}}).json["mix"] == "previous-own-up"
    pi = serve(rules=tmp_path / "house.toml").app.test_client()
    offer = pi.post("/api/rules/delete", json={"name": "<B>"}).json
    assert [(own["name"], own["rules"]["lives"]) for own in offer["own"]] == [("friday", 4)]
    assert pi.post("/api/commands", json=NEW).json["rules"] == offer["house"]
    assert offer["house"]["lives"] == "MEYER"


def test_tonights_standings_last_until_the_table_ends_the_evening(service, pi):
    start(service.table, ["Ann", "Ben"], lives=1)
    play_round(service.table, (31, 65))
    standings = [{"name": "Ben", "games": 1, "wins": 1}, {"name": "Ann", "games": 1, "wins": 0}]
    assert tablet(service).get("/api/tonight").json == {"players": standings}
    assert pi.post("/api/tonight/end", json={}).json == pi.get("/api/tonight").json == {"players": []}
    statistics = pi.get("/api/statistics").json
    assert (len(statistics["players"]), statistics["dice"]) == (2, {"faces": [0] * 6, "rolls": 0, "verdict": "too-few"})
