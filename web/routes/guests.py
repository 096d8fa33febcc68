"""Guests' phones, and the switch that leaves the table to them."""

from flask import Blueprint, Response, g
from msgspec import Struct

from web.ports import Guests
from web.routes import body_as, reply


class Named(Struct, forbid_unknown_fields=True):
    """The body of a request about a guest."""

    name: str


class Switch(Struct, forbid_unknown_fields=True):
    """The body of `POST /api/unattended`."""

    on: bool


def blueprint(guests: Guests) -> Blueprint:
    routes = Blueprint("guests", __name__, url_prefix="/api")

    @routes.post("/join")
    def join() -> Response:
        return reply(guests.join(g.digest, body_as(Named).name))

    @routes.post("/guests/remove")
    def remove() -> Response:
        return reply(guests.unseat(body_as(Named).name))

    @routes.post("/unattended")
    def unattended() -> Response:
        return reply(guests.leave_unattended(body_as(Switch).on))

    return routes
