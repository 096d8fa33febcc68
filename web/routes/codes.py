"""The codes that a phone scans, and where they lead."""

import secrets

from flask import Blueprint, Response, g, redirect, request
from segno.helpers import make_wifi_data
from werkzeug import Response as BaseResponse

from web.guard import refuse
from web.pairing import Pairing, digest
from web.ports import Ports
from web.routes import old_link, qr_svg, remember, reply


def blueprint(ports: Ports, pairing: Pairing) -> Blueprint:
    routes = Blueprint("codes", __name__)

    def texts() -> dict[str, str | None]:
        secure, hotspot = next(iter(ports.secure_addresses()), None), ports.hotspot()
        return {
            "join": f"{ports.addresses()[0]}/join/{ports.guests.code}",
            "camera": secure and secure + pairing.camera_link,
            "wifi": hotspot and make_wifi_data(*hotspot, security="WPA"),
        }

    @routes.get("/api/codes")
    def codes() -> Response:
        return reply(texts())

    @routes.get("/api/codes/<name>.svg")
    def code(name: str) -> Response:
        return qr_svg(texts().get(name) or refuse(404, "not-found", "This table has no such code."))

    @routes.get("/join/<secret>")
    def follow_join(secret: str) -> BaseResponse:
        if "guest" in g.roles:
            return redirect("/")
        if not secrets.compare_digest(secret.encode(), ports.guests.code.encode()):
            return old_link()
        ports.guests.admit(digest(token := _token(pairing)))
        return remember(redirect("/"), token)

    @routes.get("/camera/<_secret>")
    def follow_camera(_secret: str) -> BaseResponse:
        if "camera" in g.roles:
            return redirect("/camera")
        if not secrets.compare_digest(request.path.encode(), pairing.camera_link.encode()):
            return old_link()
        pairing.make_camera(token := _token(pairing))
        return remember(redirect("/camera"), token)

    return routes


def _token(pairing: Pairing) -> str:
    """A device keeps the rights that it has."""
    return str(g.token) if pairing.roles(g.token) else pairing.new_token()
