"""The Flask factory."""

import mimetypes
from typing import Any

from flask import Flask, Response
from werkzeug.exceptions import HTTPException

from web import guard
from web.pairing import Pairing
from web.ports import Ports
from web.routes import codes, demo, devices, frames, guests, keys, past, play, reply, rules, setup, sound
from web.streams import Streams

_STATUS = {"malformed": 400, "not-allowed": 403, "not-found": 404, "too-fast": 429}


def create_app(ports: Ports, pairing: Pairing, streams: Streams, rate_limit: guard.RateLimit | None = None) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers won't run as a module
    app = Flask(__name__)
    guard.install(app, pairing, ports.host_names, rate_limit or guard.RateLimit())
    ports.table.listen(streams.publish)

    app.register_blueprint(play.blueprint(ports.table, ports.guests, streams))
    app.register_blueprint(past.blueprint(ports.archive, ports.guests, streams))
    app.register_blueprint(rules.blueprint(ports.rule_sets))
    app.register_blueprint(setup.blueprint(ports.setup))
    app.register_blueprint(devices.blueprint(ports, pairing))
    app.register_blueprint(codes.blueprint(ports, pairing))
    app.register_blueprint(guests.blueprint(ports.guests))
    app.register_blueprint(keys.blueprint(ports.key))
    app.register_blueprint(sound.blueprint(ports.microphone))
    app.register_blueprint(frames.blueprint(ports.camera))
    if ports.demo:
        app.register_blueprint(demo.blueprint(ports.demo))

    @app.get("/")
    @app.get("/setup")
    @app.get("/history")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/camera")
    def camera_page() -> Response:
        return app.send_static_file("camera.html")

    @app.errorhandler(ports.refusal)
    def refused(refusal: Any) -> tuple[Response, int]:
        return reply(refusal.reply()), _STATUS.get(refusal.kind, 409)

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[Response, int]:
        return reply({"error": error.description, "kind": error.name.lower().replace(" ", "-")}), error.code or 500

    return app
