"""Setting up the camera and the buttons."""

from flask import Blueprint, Response, request

from web.ports import Setup
from web.routes import reply


def blueprint(setup: Setup) -> Blueprint:
    routes = Blueprint("setup", __name__, url_prefix="/api/setup")

    @routes.get("")
    def look() -> Response:
        return reply(setup.look())

    @routes.post("")
    def step() -> Response:
        return reply(setup.step(request.get_data()))

    return routes
