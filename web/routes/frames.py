"""A page's camera."""

from flask import Blueprint, Response, request

from web.guard import sender
from web.ports import PageCamera
from web.routes import reply


def blueprint(camera: PageCamera) -> Blueprint:
    routes = Blueprint("frames", __name__, url_prefix="/api")

    @routes.post("/frame")
    def frame() -> Response:
        camera.post(request.get_data(), sender())
        return reply({})

    return routes
