"""Who may use which route. A route that is not named here is for the table's own devices alone."""

from typing import Literal

Role = Literal["table", "guest", "camera", "watcher"]  # a device may have several, and each is a watcher

_BESIDES_THE_TABLE: dict[Role, set[str]] = {
    "watcher": {
        *("static", "page", "camera_page"),
        *("play.state", "play.events", "play.photo", "rules.offer"),
        *("past.games", "past.recap", "past.statistics", "past.tonight", "past.work"),
        *("devices.device", "devices.qr_code", "devices.ask", "devices.follow_link"),
        *("codes.follow_join", "codes.follow_camera"),
    },
    "guest": {"guests.join", "play.commands", "play.turn_options", "rules.check"},
    "camera": {"frames.frame"},
}


def may_use(roles: list[Role], endpoint: str) -> bool:
    return "table" in roles or any(endpoint in _BESIDES_THE_TABLE[role] for role in roles)
