"""A page's microphone."""

from flask import Blueprint, Response, g, request

from web.guard import require_pairing
from web.ports import Microphone
from web.routes import reply


def blueprint(microphone: Microphone) -> Blueprint:
    routes = Blueprint("sound", __name__, url_prefix="/api")

    @routes.post("/sound")
    def sound() -> Response:
        require_pairing()
        device = f"{request.remote_addr} {g.token} {request.args.get('page', '')}"  # two tabs are two microphones
        language, trial = request.args.get("language", "en"), "trial" in request.args
        return reply(microphone.post(request.get_data(), device, language, trial=trial))

    return routes
