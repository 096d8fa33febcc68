"""The game in play."""

from flask import Blueprint, Response, g, request

from web.guard import refuse
from web.ports import Guests, Table
from web.routes import reply
from web.streams import FOLLOWS, Streams


def blueprint(table: Table, guests: Guests, streams: Streams) -> Blueprint:
    routes = Blueprint("play", __name__, url_prefix="/api")

    @routes.get("/state")
    def state() -> Response:
        return reply(table.view)

    @routes.get("/events")
    def events() -> Response:
        """The server keeps the reply open, and sends the events."""
        if g.roles == ["watcher"] and streams.is_full("watcher"):
            refuse(503, "too-many-watchers", "Too many pages are watching. Ask /api/state instead.")
        if request.method == "GET":
            request.environ.get(FOLLOWS, []).append(g.roles[0])
        return Response(iter(()), mimetype="text/event-stream")

    @routes.post("/commands")
    def commands() -> Response:
        body = request.get_data()
        return reply(table.post(body) if g.paired else guests.post(g.digest, body))

    @routes.get("/turns/<int:entry>")
    def turn_options(entry: int) -> Response:
        return reply(table.turn_options(entry))

    @routes.get("/photo")
    def photo() -> Response:
        jpeg = table.photo()
        if jpeg is None:
            refuse(404, "not-found", "No verdict with a photo stands.")
        return Response(jpeg, mimetype="image/jpeg")

    return routes
