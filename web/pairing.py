"""Which devices are the table's own, and which is its camera. A device's cookie is kept only as a digest."""

import hashlib
import secrets
import threading
import time
from collections.abc import Callable

from web.ports import Guests, Json, Keeper
from web.roles import Role

MOST_DEVICES = 20  # one more replaces the oldest, so a full list never locks the owner out
MOST_ASKING = 50
ASKS_FOR = 60.0  # seconds


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Pairing:
    """The paired devices, and those that ask to be. The server's threads and the box's may call it."""

    def __init__(
        self, keeper: Keeper, guests: Guests, on_change: Callable[[], None], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._keeper, self._guests, self._on_change, self._clock = keeper, guests, on_change, clock
        self._lock = threading.RLock()
        self._asking: dict[str, tuple[float, str]] = {}  # token: since when, and the device's label
        self._renew_links()

    @staticmethod
    def new_token() -> str:
        return secrets.token_urlsafe(24)

    def roles(self, token: str) -> list[Role]:
        """Besides watching."""
        known = digest(token)
        has: dict[Role, bool] = {
            "table": any(device["digest"] == known for device in self._devices()),
            "guest": self._guests.knows(known),
            "camera": self._keeper.kept("camera") == known,
        }
        return [role for role in has if has[role]]

    def follow_link(self, path: str, label: str) -> str | None:
        """A new device's token, if that is the link that was printed."""
        if not secrets.compare_digest(path.encode(), self.link.encode()):
            return None
        self._add(token := self.new_token(), label)
        return token

    def make_camera(self, token: str) -> None:
        """In place of the phone before."""
        self._keeper.keep("camera", digest(token))

    def ask(self, earlier_token: str, label: str) -> str:
        """A token that becomes good if both buttons are held while it is the only one asking."""
        with self._lock:
            token = self.new_token()
            others = [(other, since) for other, since in self.asking().items() if other != earlier_token]
            self._asking = dict([*others, (token, (self._clock(), label))][-MOST_ASKING:])
            return token

    def asking(self) -> dict[str, tuple[float, str]]:
        with self._lock:
            return {token: ask for token, ask in self._asking.items() if self._clock() - ask[0] < ASKS_FOR}

    def buttons_held(self) -> bool:
        """Whether a device was let in. With two asking, the box can't know which is meant, and both must ask again."""
        with self._lock:
            asking, self._asking = self.asking(), {}
        if len(asking) == 1:
            [(token, (_, label))] = asking.items()
            if self._guests.unattended:
                self._guests.admit(digest(token))
            else:
                self._add(token, label)
        self._on_change()
        return len(asking) == 1

    def devices(self) -> list[Json]:
        return [{"id": device["digest"][:8], "label": device["label"]} for device in self._devices()]

    def relabel(self, token: str, label: str) -> None:
        with self._lock:
            self._keep([one | {"label": label} if one["digest"] == digest(token) else one for one in self._devices()])

    def revoke(self, device: str) -> bool:
        """The links change too, or the device could follow one again."""
        with self._lock:
            kept = [other for other in self._devices() if other["digest"][:8] != device]
            if kept == self._devices():
                return False
            self._renew_links()
            self._keep(kept)
            return True

    def _add(self, token: str, label: str) -> None:
        with self._lock:
            self._keep([*self._devices(), {"digest": digest(token), "label": label}][-MOST_DEVICES:])

    def _devices(self) -> list[Json]:
        return list(self._keeper.kept("devices") or [])

    def _keep(self, devices: list[Json]) -> None:
        self._keeper.keep("devices", devices)
        self._on_change()

    def _renew_links(self) -> None:
        self.link, self.camera_link = (f"/{path}/{secrets.token_urlsafe(12)}" for path in ("pair", "camera"))
