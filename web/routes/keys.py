"""Keys on a paired page that stand in for the box's buttons and dial."""

from collections.abc import Callable

from flask import Blueprint, Response, request

from web.routes import reply


def blueprint(press: Callable[[bytes], None]) -> Blueprint:
    routes = Blueprint("keys", __name__)

    @routes.post("/api/keys")
    def keys() -> Response:
        press(request.get_data())
        return reply({})

    return routes
