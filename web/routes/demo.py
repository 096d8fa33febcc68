"""The hands of a player who has no hardware. These routes exist only in `mia demo`."""

from flask import Blueprint, Response, request

from web.ports import Demo
from web.routes import reply


def blueprint(demo: Demo) -> Blueprint:
    routes = Blueprint("demo", __name__, url_prefix="/api/demo")

    @routes.post("")
    def act() -> Response:
        demo.act(request.get_data())
        return reply({})

    @routes.get("/peek")
    def peek() -> Response:
        return reply(demo.peek())

    return routes
