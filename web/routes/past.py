"""Finished games."""

from flask import Blueprint, Response
from msgspec import Struct

from web.guard import refuse, require_pairing
from web.ports import Archive
from web.routes import body_as, download, reply


class Forget(Struct, forbid_unknown_fields=True):
    player: str | None = None
    everything: bool = False


def blueprint(archive: Archive) -> Blueprint:
    routes = Blueprint("past", __name__, url_prefix="/api")

    @routes.get("/games")
    def games() -> Response:
        return reply({"games": archive.games()})

    @routes.get("/statistics")
    def statistics() -> Response:
        return reply({"players": archive.statistics()})

    @routes.get("/games/<int:game>/recap")
    def recap(game: int) -> Response:
        return reply(archive.recap(game))

    @routes.get("/games/<int:game>/record")
    def record(game: int) -> Response:
        require_pairing()
        return download(archive.record(game), "application/jsonl", f"mia-{game}.jsonl")

    @routes.get("/games/<int:game>/report")
    def report(game: int) -> Response:
        require_pairing()
        return download(archive.bug_report(game), "application/zip", f"mia-{game}-report.zip")

    @routes.post("/forget")
    def forget() -> Response:
        require_pairing()
        what = body_as(Forget)
        if what.everything == (what.player is not None):
            refuse(400, "malformed", 'Give either a "player" or "everything": true.')
        if what.player is None:
            archive.forget_everything()
        else:
            archive.forget(what.player)
        return reply({})

    return routes
