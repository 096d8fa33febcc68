"""Finding the table, and pairing with it."""

import io
from collections.abc import Callable

import segno
from flask import Blueprint, Response, g, redirect, request
from msgspec import Struct
from werkzeug import Response as BaseResponse

from web.guard import COOKIE, refuse, require_pairing
from web.pairing import Pairing, device_id
from web.routes import body_as, reply

_KINDS = ("iPad", "iPhone", "Android", "CrOS", "Macintosh", "Windows", "Linux")
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow


class Device(Struct, forbid_unknown_fields=True):
    id: str


def blueprint(pairing: Pairing, addresses: Callable[[], list[str]], *, demo: bool) -> Blueprint:
    routes = Blueprint("devices", __name__)

    @routes.get("/api/device")
    def device() -> Response:
        asking = pairing.asking()
        return reply(
            {
                "id": device_id(g.token) if g.token else None,
                "paired": g.paired,
                "local": g.local,
                "asking": g.token in asking,
                "others_asking": len(asking.keys() - {g.token}),
                "addresses": addresses(),
                "demo": demo,
            }
        )

    @routes.get("/api/qr.svg")
    def qr_code() -> Response:
        svg = io.BytesIO()
        segno.make_qr(addresses()[0]).save(svg, kind="svg", light="white", omitsize=True)
        return Response(svg.getvalue(), mimetype="image/svg+xml")

    @routes.post("/api/pair")
    def ask() -> BaseResponse:
        return reply({}) if g.paired else _remember(reply({}), pairing.ask(g.token, _label()))

    @routes.get("/pair/<_secret>")
    def follow_link(_secret: str) -> BaseResponse:
        if pairing.is_paired(g.token):
            return redirect("/")
        token = pairing.follow_link(request.path, _label())
        if token is None:
            refuse(403, "old-link", "That link is out of date. Use the one printed last, or pair with the buttons.")
        return _remember(redirect("/"), token)

    @routes.get("/api/devices")
    def devices() -> Response:
        require_pairing()
        return reply({"devices": pairing.devices()})

    @routes.post("/api/devices/revoke")
    def revoke() -> Response:
        require_pairing()
        if not pairing.revoke(body_as(Device).id):
            refuse(404, "not-found", "No such device is paired.")
        return reply({"devices": pairing.devices()})

    return routes


def _label() -> str:
    kind = next((kind for kind in _KINDS if kind in request.user_agent.string), "?")
    return f"{kind} ({request.remote_addr})"


def _remember(response: BaseResponse, token: str) -> BaseResponse:
    response.set_cookie(COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
