"""Past games."""

from flask import Blueprint, Response, g
from msgspec import Struct

from web.guard import refuse
from web.ports import Archive, Guests
from web.routes import body_as, download, reply
from web.streams import Streams

PATIENCE = 20.0  # seconds that a paired device waits for old games to be counted; a watcher gets what is ready


class Forget(Struct, forbid_unknown_fields=True):
    """The body of `POST /api/forget`."""

    player: str | None = None
    everything: bool = False


def blueprint(archive: Archive, guests: Guests, streams: Streams) -> Blueprint:
    routes = Blueprint("past", __name__, url_prefix="/api")

    @routes.get("/games")
    def games() -> Response:
        return reply(archive.games(_patience()))

    @routes.get("/statistics")
    def statistics() -> Response:
        return reply(archive.statistics(_patience()))

    @routes.get("/tonight")
    def tonight() -> Response:
        return reply(archive.tonight(_patience()))

    @routes.post("/tonight/end")
    def end_tonight() -> Response:
        archive.end_tonight()
        streams.repeat()
        return reply(archive.tonight(0))

    @routes.get("/work")
    def work() -> Response:
        return reply({"work": archive.work})

    @routes.get("/games/<int:game>/recap")
    def recap(game: int) -> Response:
        return reply(archive.recap(game))

    @routes.get("/games/<int:game>/record")
    def record(game: int) -> Response:
        return download(archive.record(game), "application/jsonl", f"mia-{game}.jsonl")

    @routes.get("/games/<int:game>/report")
    def report(game: int) -> Response:
        return download(archive.bug_report(game), "application/zip", f"mia-{game}-report.zip")

    @routes.post("/forget")
    def forget() -> Response:
        what = body_as(Forget)
        if what.everything == (what.player is not None):
            refuse(400, "malformed", 'Give either a "player" or "everything": true.')
        if what.player is None:
            archive.forget_everything()
        else:
            archive.forget(what.player)
        guests.unseat(what.player)
        streams.repeat()
        return reply({})

    return routes


def _patience() -> float:
    return PATIENCE if g.paired else 0
