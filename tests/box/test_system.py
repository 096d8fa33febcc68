import socket
import subprocess
import sys

import ifaddr
import pytest

from companion.box import system
from companion.errors import MiaError


def adapter(name, *ips):
    return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])


@pytest.mark.parametrize("wireless", ["wlan0", "en0", "Intel(R) Wi-Fi 6 AX201", "Realtek Wireless LAN"])
def test_the_address_that_a_phone_can_reach_comes_first(monkeypatch, wireless):
    adapters = [
        adapter("lo", "127.0.0.1", ("::1", 0, 0)),
        adapter("Wi-Fi Direct", "169.254.3.4"),
        adapter("docker0", "172.17.0.1"),
        adapter("eth0", "192.168.1.9"),
        adapter(wireless, ("fe80::1", 0, 3), "10.42.0.1"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(system, "_default_route_ip", lambda: None)
    *numbers, local_name, last = system.addresses("0.0.0.0", 80)
    assert numbers == ["http://10.42.0.1", "http://192.168.1.9", "http://172.17.0.1", "http://169.254.3.4"]
    assert (local_name.endswith(".local"), last) == (True, "http://localhost")


@pytest.mark.parametrize(("way_out", "first"), [("10.0.0.7", "10.0.0.7"), ("10.8.0.2", "192.168.137.1")])
def test_the_default_routes_address_comes_first_unless_it_is_a_tunnel(monkeypatch, way_out, first):
    adapters = [
        adapter("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
        adapter("WireGuard Tunnel", "10.8.0.2"),
        adapter("Realtek RTL8822CE 802.11ac PCIe Adapter", "10.0.0.7"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(system, "_default_route_ip", lambda: way_out)
    assert system.hosts("0.0.0.0")[0] == first


def test_a_port_that_is_taken_only_on_localhost_is_noticed_where_the_system_would_allow_it(monkeypatch):
    bind = system.bind_sockets
    monkeypatch.setattr(system, "bind_sockets", lambda port, host: [] if host == "0.0.0.0" else bind(port, host))
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(OSError, match="in use"):
            system.listen("0.0.0.0", port)
    assert system.listen("0.0.0.0", port) == []


@pytest.mark.parametrize(("platform", "word"), [("win32", "firewall"), ("darwin", "local network"), ("linux", "sleep")])
def test_a_laptops_host_is_told_what_may_stop_the_table(monkeypatch, platform, word):
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(system, "is_raspberry_pi", lambda: False)
    assert word in system.advice_for_host("0.0.0.0")[-1]
    assert ["sleep" in line for line in system.advice_for_host("127.0.0.1")] == [True]
    monkeypatch.setattr(system, "is_raspberry_pi", lambda: True)
    assert system.advice_for_host("0.0.0.0") == []


@pytest.mark.parametrize(
    ("model", "as_service", "offered"),
    [
        (b"Raspberry Pi Zero 2 W Rev 1.0\0", True, True),
        (b"Raspberry Pi 5 Model B\0", False, False),
        (b"Apple MacBook Air (M1, 2020)\0", True, False),
        (None, True, False),
    ],
)
def test_only_a_pi_that_runs_the_service_can_shut_down(monkeypatch, tmp_path, model, as_service, offered):
    monkeypatch.setattr(system, "BOARD_MODEL", tmp_path / "model")
    if model:
        system.BOARD_MODEL.write_bytes(model)
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    if as_service:
        monkeypatch.setenv("NOTIFY_SOCKET", str(tmp_path / "notify"))
    assert system.can_shut_down() == offered


def test_a_refused_shutdown_is_an_error_for_the_page_and_a_log_line_for_the_buttons(monkeypatch, caplog):
    def refuse(command, **_):
        raise subprocess.CalledProcessError(1, command)

    monkeypatch.setattr(subprocess, "run", refuse)
    with pytest.raises(MiaError, match="refused to shut down"):
        system.shut_down()
    system.power_off()
    assert caplog.text.count("Can't shut down") == 2
