"""Every route, for every role."""

import re
from pathlib import Path

import pytest

from companion.app import Options, Service
from tests.support.strangers import scan, tablet

ANYONE, GUESTS, CAMERA, TABLE = "anyone", "guests", "camera", "table"
ROUTES = {
    "GET /": ANYONE,
    "GET /setup": ANYONE,
    "GET /history": ANYONE,
    "GET /camera": ANYONE,
    "GET /static/FILE": ANYONE,
    "GET /api/state": ANYONE,
    "GET /api/events": ANYONE,
    "GET /api/photo": ANYONE,
    "POST /api/commands": GUESTS,
    "GET /api/turns/N": GUESTS,
    "POST /api/keys": TABLE,
    "POST /api/sound": TABLE,
    "POST /api/frame": CAMERA,
    "GET /api/rules": ANYONE,
    "POST /api/rules/check": GUESTS,
    "POST /api/rules/save": TABLE,
    "POST /api/rules/delete": TABLE,
    "GET /api/games": ANYONE,
    "GET /api/games/N/recap": ANYONE,
    "GET /api/games/N/record": TABLE,
    "GET /api/games/N/report": TABLE,
    "GET /api/statistics": ANYONE,
    "GET /api/tonight": ANYONE,
    "POST /api/tonight/end": TABLE,
    "GET /api/work": ANYONE,
    "POST /api/forget": TABLE,
    "GET /api/device": ANYONE,
    "GET /api/qr.svg": ANYONE,
    "GET /api/codes": TABLE,
    "GET /api/codes/NAME.svg": TABLE,
    "GET /join/SECRET": ANYONE,
    "GET /camera/SECRET": ANYONE,
    "POST /api/join": GUESTS,
    "POST /api/guests/remove": TABLE,
    "POST /api/unattended": TABLE,
    "GET /pair/SECRET": ANYONE,
    "POST /api/pair": ANYONE,
    "GET /api/devices": TABLE,
    "POST /api/devices/kind": TABLE,
    "POST /api/devices/revoke": TABLE,
    "POST /api/shutdown": TABLE,
    "GET /api/setup": TABLE,
    "POST /api/setup": TABLE,
    "POST /api/demo": TABLE,
    "GET /api/demo/peek": TABLE,
}
MAY = {
    "watcher": {ANYONE},
    "guest": {ANYONE, GUESTS},
    "camera": {ANYONE, CAMERA},
    "paired": {ANYONE, GUESTS, CAMERA, TABLE},
}
BLANKS = {r"<int:\w+>": "N", r"<_?secret>": "SECRET", "<name>": "NAME", "<path:filename>": "FILE"}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    options = Options(tmp_path_factory.mktemp("data"), "none", "none", "127.0.0.1", 0, secure_ports=(0,))
    with Service(options, demo=lambda _: object()) as service:
        service.app.view_functions.update(
            {name: lambda **_: "reached" for name in service.app.view_functions if not name.startswith("codes.")}
            | {"devices.follow_link": service.app.view_functions["devices.follow_link"]}
        )
        yield service


def test_the_table_has_every_route(service):
    routes = set()
    for rule in service.app.url_map.iter_rules():
        path = rule.rule
        for blank, word in BLANKS.items():
            path = re.sub(blank, word, path)
        routes |= {f"{method} {path}" for method in rule.methods - {"HEAD", "OPTIONS"}}
    assert routes == set(ROUTES)


@pytest.mark.parametrize("unattended", [False, True])
@pytest.mark.parametrize("role", MAY)
def test_each_role_reaches_its_routes_and_no_other(service, role, unattended):
    service.guests.leave_unattended(unattended)
    device = scan(service, {"guest": "join"}.get(role, role)) if role in ("guest", "camera") else tablet(service)
    if role == "paired":
        device.get(service.pairing.link)
    reached = set()
    for route in ROUTES:
        method, path = route.replace("/N/", "/1/").replace("turns/N", "turns/1").split()
        answer = device.open(path, method=method, json={}, headers={"X-Forwarded-For": "127.0.0.1"})
        if not (answer.status_code == 403 and answer.json["kind"] == "not-paired"):
            reached.add(route)
    assert reached == {route for route, who in ROUTES.items() if who in MAY[role]}


def test_the_manual_shows_the_same():
    manual = (Path(__file__).parents[2] / "docs" / "api.md").read_text()
    rows = re.findall(r"^\| (`(?:GET|POST) .*?) \| (\w+) \|", manual, re.MULTILINE)
    assert {route: who for routes, who in rows for route in re.findall("`(.*?)`", routes)} == ROUTES
