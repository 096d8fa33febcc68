"""A page's microphone."""

from flask import Blueprint, Response, request

from web.guard import sender
from web.ports import Microphone
from web.routes import reply


def blueprint(microphone: Microphone) -> Blueprint:
    routes = Blueprint("sound", __name__, url_prefix="/api")

    @routes.post("/sound")
    def sound() -> Response:
        language, trial = request.args.get("language", "en"), "trial" in request.args
        return reply(microphone.post(request.get_data(), sender(), language, trial=trial))

    return routes
