"""Finding the table, pairing with it, and switching it off."""

from typing import Literal, get_args

from flask import Blueprint, Response, g, redirect, request
from msgspec import Struct
from werkzeug import Response as BaseResponse

from web.guard import refuse
from web.pairing import Pairing
from web.ports import Ports
from web.routes import body_as, old_link, qr_svg, remember, reply

Kind = Literal["iPad", "iPhone", "Android", "CrOS", "Macintosh", "Windows", "Linux"]


class Device(Struct, forbid_unknown_fields=True):
    """The body of a request to unpair a device."""

    id: str


class OwnKind(Struct, forbid_unknown_fields=True):
    """An iPad's browser says that it is a Mac. Only its page can tell."""

    kind: Kind


def blueprint(ports: Ports, pairing: Pairing) -> Blueprint:
    routes = Blueprint("devices", __name__)

    @routes.get("/api/device")
    def device() -> Response:
        asking, known_as = pairing.asking(), g.digest[:8] if g.token else None
        return reply(
            {
                "id": known_as,
                "label": next((one["label"] for one in pairing.devices() if one["id"] == known_as), None),
                "roles": g.roles,
                "paired": g.paired,
                "local": g.local,
                "asking": g.token in asking,
                "others_asking": len(asking.keys() - {g.token}),
                "buttons": ports.has_buttons(),
                "addresses": ports.addresses(),
                "secure_addresses": ports.secure_addresses(),
                "demo": ports.demo is not None,
                "can_shut_down": ports.shut_down is not None,
            }
        )

    @routes.get("/api/qr.svg")
    def qr_code() -> Response:
        return qr_svg(ports.addresses()[0])

    @routes.post("/api/pair")
    def ask() -> BaseResponse:
        if g.paired:
            return reply({})
        if "guest" in g.roles:
            refuse(403, "not-allowed", "A guest's phone can't ask to be paired.")
        return remember(reply({}), pairing.ask(g.token, _label()))

    @routes.get("/pair/<_secret>")
    def follow_link(_secret: str) -> BaseResponse:
        if "table" in pairing.roles(g.token):
            return redirect("/")
        token = pairing.follow_link(request.path, _label())
        return old_link() if token is None else remember(redirect("/"), token)

    @routes.get("/api/devices")
    def devices() -> Response:
        return reply({"devices": pairing.devices()})

    @routes.post("/api/devices/kind")
    def own_kind() -> Response:
        pairing.relabel(g.token, _label(body_as(OwnKind).kind))
        return devices()

    @routes.post("/api/devices/revoke")
    def revoke() -> Response:
        if not pairing.revoke(body_as(Device).id):
            refuse(404, "not-found", "No such device is paired.")
        return devices()

    @routes.post("/api/shutdown")
    def switch_off() -> Response:
        if ports.shut_down is None:
            refuse(409, "no-shutdown", "Only a Raspberry Pi that runs the table as a service can be shut down here.")
        ports.shut_down()
        return reply({})

    return routes


def _label(kind: str | None = None) -> str:
    kind = kind or next((one for one in get_args(Kind) if one in request.user_agent.string), "?")
    return f"{kind} ({request.remote_addr})"
