"""Setting up the camera and the buttons, between games."""

from flask import Blueprint, Response, request

from web.guard import require_pairing
from web.ports import Workshop
from web.routes import reply


def blueprint(workshop: Workshop) -> Blueprint:
    routes = Blueprint("setup", __name__, url_prefix="/api/setup")
    routes.before_request(require_pairing)

    @routes.get("")
    def look() -> Response:
        return reply(workshop.look())

    @routes.post("")
    def step() -> Response:
        workshop.step(request.get_data())
        return look()

    return routes
