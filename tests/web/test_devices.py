"""Pairing, the codes, and shutting down."""

import hashlib
import subprocess

import pytest

from companion.box import system
from tests.support.strangers import tablet

STRANGER = {"REMOTE_ADDR": "192.0.2.7"}


@pytest.fixture(autouse=True)
def programs_run(monkeypatch):
    """No test here can reach the real systemctl."""
    run = []
    monkeypatch.setattr(subprocess, "run", lambda command, **_: run.append(command))
    return run


def test_a_paired_device_shuts_a_pi_down_and_a_stranger_does_not(serve, monkeypatch, programs_run):
    monkeypatch.setattr(system, "can_shut_down", lambda: True)
    client = serve().app.test_client()
    assert client.get("/api/device").json["can_shut_down"] is True
    assert (client.post("/api/shutdown", json={}, environ_base=STRANGER).status_code, programs_run) == (403, [])
    assert (client.post("/api/shutdown", json={}).status_code, programs_run) == (200, [["systemctl", "poweroff"]])


def test_a_laptop_is_never_shut_down(serve, monkeypatch, tmp_path, programs_run):
    monkeypatch.setattr(system, "BOARD_MODEL", tmp_path / "absent")
    client = serve().app.test_client()
    assert client.get("/api/device").json["can_shut_down"] is False
    answer = client.post("/api/shutdown", json={})
    assert (answer.status_code, answer.json["kind"], programs_run) == (409, "no-shutdown", [])


@pytest.mark.parametrize(
    ("accept", "gets"),
    [
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "text/html"),
        ("application/json", "application/json"),
        ("*/*", "application/json"),
        ("", "application/json"),
    ],
)
def test_an_old_link_gives_a_browser_the_page_and_a_program_json(serve, accept, gets):
    client = serve().app.test_client()
    answer = client.get("/pair/old", headers={"Accept": accept}, environ_base=STRANGER)
    assert (answer.status_code, answer.mimetype) == (403, gets)
    assert answer.json["kind"] == "old-link" if answer.is_json else answer.data == client.get("/").data


def test_an_ipad_that_called_itself_a_mac_puts_that_right(serve):
    ipad = tablet(service := serve())
    ipad.get(service.pairing.link, headers={"User-Agent": "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"})
    assert ipad.get("/api/device").json["label"] == "Macintosh (192.0.2.7)"
    assert ipad.post("/api/devices/kind", json={"kind": "iPad"}).json["devices"][0]["label"] == "iPad (192.0.2.7)"
    assert ipad.post("/api/devices/kind", json={"kind": "<b>"}).status_code == 400


def test_a_page_is_told_whether_there_are_buttons_to_hold(serve):
    tables = serve("one", pins="mock"), serve("other", pins="none")
    assert [tablet(one).get("/api/device").json["buttons"] for one in tables] == [True, False]


def test_a_device_that_a_release_paired_keeps_its_rights(serve, store):
    store.keep("devices", [{"digest": hashlib.sha256(b"token").hexdigest(), "label": "iPad (192.0.2.7)"}])
    store.close()
    ipad = tablet(serve())
    ipad.set_cookie("mia-device", "token")
    assert ipad.post("/api/forget", json={"everything": True}).status_code == 200


def test_the_hotspot_has_a_code_only_while_it_is_open(serve, monkeypatch, tmp_path):
    monkeypatch.setattr(system, "HOTSPOT_FILE", file := tmp_path / "hotspot")
    file.write_text("Mia; Bar\nse:cret 12\n")
    screen = serve().app.test_client()
    monkeypatch.setattr(system, "_own_ips", lambda: ["192.0.2.1"])
    assert screen.get("/api/codes/wifi.svg").status_code == 404
    monkeypatch.setattr(system, "_own_ips", lambda: [system.HOTSPOT_ADDRESS])
    assert screen.get("/api/codes").json["wifi"] == r"WIFI:T:WPA;S:Mia\; Bar;P:se\:cret 12;;"
    assert screen.get("/api/codes/wifi.svg").mimetype == "image/svg+xml"
