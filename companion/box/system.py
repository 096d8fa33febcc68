"""The computer around the table: its names and addresses, systemd, and switching off."""

import logging
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
from tornado.netutil import bind_sockets

from companion.errors import MiaError

log = logging.getLogger(__name__)

BOARD_MODEL = Path("/proc/device-tree/model")
DATE_WAS_SET = Path("/run/systemd/timesync/synchronized")
HOTSPOT_FILE, HOTSPOT_ADDRESS = Path("/etc/mia-hotspot"), "10.42.0.1"  # as in hardware/install.sh
SYSTEMCTL_SECONDS = 5
_EVERYWHERE = ("0.0.0.0", "::", "")
_FAR_AWAY = ("192.0.2.1", 9)  # kept for examples, so on no network
_TUNNEL = re.compile(r"^(u?tun|wg|ppp|ipsec)|vpn|wireguard|wintun|tap-windows")  # in an adapter's name


def own_names() -> frozenset[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return frozenset({name, short, *(f"{short}.{domain}" for domain in ("local", "lan", "home", "fritz.box"))})


def hosts(host: str) -> list[str]:
    """By which the page is found. Numbers come first, because not every phone resolves a .local name."""
    if host not in _EVERYWHERE:
        return [host]
    return [*_own_ips(), f"{socket.gethostname().lower().partition('.')[0]}.local", "localhost"]


def addresses(host: str, port: int, scheme: str = "http") -> list[str]:
    ending = "" if (scheme, port) in (("http", 80), ("https", 443)) else f":{port}"
    return [f"{scheme}://{f'[{name}]' if ':' in name else name}{ending}" for name in hosts(host)]


def listen(host: str, port: int) -> list[socket.socket]:
    """Raises OSError if the port is taken. Tornado leaves out SO_REUSEADDR on Windows, where that would hide it."""
    if host in ("0.0.0.0", "") and port:  # Windows and macOS allow this even while another program has localhost's
        for one in bind_sockets(port, "127.0.0.1"):
            one.close()
    return bind_sockets(port, host)


def advice_for_host(host: str) -> list[str]:
    """What a laptop may do to a table that runs on it, and that the table can't see coming."""
    if is_raspberry_pi():
        return []
    advice = ["Keep this computer plugged in with its lid open, and don't let it sleep: the table stops while it does"]
    if host not in ("localhost", "127.0.0.1", "::1"):
        if sys.platform == "win32":
            advice += ["If the firewall asks, allow Python on this network, or no tablet or phone can open the page"]
        if sys.platform == "darwin":
            advice += ["If macOS asks about incoming connections or the local network, allow it, or phones can't join"]
    return advice


def hotspot() -> tuple[str, str] | None:
    """The name and password of the Pi's own Wi-Fi, as the installer noted them, while that network is open."""
    with suppress(OSError, ValueError):
        name, password = HOTSPOT_FILE.read_text("utf-8").splitlines()
        return (name, password) if HOTSPOT_ADDRESS in _own_ips() else None
    return None


def sure_date() -> float | None:
    """A Pi has no clock. Until the network sets its date, that goes on from when it was last switched off."""
    return time.time() if not is_raspberry_pi() or DATE_WAS_SET.exists() else None


def _own_ips() -> list[str]:
    """The IPv4 addresses, the likeliest to reach a phone first: a laptop also has those of VPNs and containers."""

    def unlikely(found: tuple[str, IPv4Address]) -> tuple[bool, ...]:
        name, ip = found
        is_wireless = name.startswith("wl") or name == "en0" or "wi-fi" in name or "wireless" in name
        is_way_out = str(ip) == way_out and not _TUNNEL.search(name)
        return ip.is_link_local, not is_way_out, not is_wireless, not str(ip).startswith("192.168.")

    way_out = _default_route_ip()
    found = [
        (adapter.nice_name.lower(), IPv4Address(address.ip))
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    return [str(ip) for _, ip in sorted(found, key=unlikely) if not ip.is_loopback]


def _default_route_ip() -> str | None:
    """Connecting a UDP socket sends nothing: the system only looks up the route."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_FAR_AWAY)
        return str(probe.getsockname()[0])
    return None


def is_raspberry_pi() -> bool:
    with suppress(OSError):
        return BOARD_MODEL.read_bytes().startswith(b"Raspberry Pi")
    return False


def tell_systemd(message: str) -> None:
    if sys.platform == "linux" and (path := os.environ.get("NOTIFY_SOCKET")):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.sendto(message.encode(), f"\0{path[1:]}" if path.startswith("@") else path)


def can_shut_down() -> bool:
    """Only a Pi that runs the table as its service. A laptop, or a Pi used from a shell, is somebody's computer."""
    return is_raspberry_pi() and "NOTIFY_SOCKET" in os.environ


def shut_down() -> None:
    try:
        subprocess.run(["systemctl", "poweroff"], check=True, timeout=SYSTEMCTL_SECONDS)
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("Can't shut down: %s", error)
        raise MiaError("shutdown-failed", "The Pi refused to shut down. Run hardware/install.sh again.") from None


def power_off() -> None:
    """`shut_down` for the box's buttons, which have only the log to tell of a failure."""
    with suppress(MiaError):
        shut_down()
