"""The game in play."""

from flask import Blueprint, Response, g, request

from web.guard import refuse, require_pairing
from web.ports import Table
from web.routes import reply
from web.streams import Streams


def blueprint(table: Table, streams: Streams) -> Blueprint:
    routes = Blueprint("play", __name__, url_prefix="/api")

    @routes.get("/state")
    def state() -> Response:
        return reply(table.view)

    @routes.get("/events")
    def events() -> Response:
        stream = streams.open(paired=g.paired)
        if stream is None:
            refuse(503, "too-many-watchers", "Too many pages are watching. Ask /api/state instead.")
        return Response(stream, mimetype="text/event-stream")

    @routes.post("/commands")
    def commands() -> Response:
        require_pairing()
        return reply(table.post(request.get_data()))

    @routes.get("/turns/<int:entry>")
    def turn_options(entry: int) -> Response:
        require_pairing()
        return reply(table.turn_options(entry))

    @routes.get("/photo")
    def photo() -> Response:
        jpeg = table.photo()
        if jpeg is None:
            refuse(404, "not-found", "No verdict with a photo stands.")
        return Response(jpeg, mimetype="image/jpeg")

    return routes
