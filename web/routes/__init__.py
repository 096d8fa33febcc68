"""One small blueprint a subject. docs/api.md describes them."""

import io
from typing import TypeVar

import msgspec
import segno
from flask import Response, current_app, request
from werkzeug import Response as BaseResponse

from web.guard import COOKIE, refuse

Body = TypeVar("Body")

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow


def body_as(shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        refuse(400, "malformed", f"Bad request: {error}.")


def reply(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def download(content: bytes, mimetype: str, name: str) -> Response:
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def qr_svg(text: str) -> Response:
    svg = io.BytesIO()
    segno.make_qr(text).save(svg, kind="svg", light="white", omitsize=True)
    return Response(svg.getvalue(), mimetype="image/svg+xml")


def remember(response: BaseResponse, token: str) -> BaseResponse:
    """Not marked Secure, so that HTTP and HTTPS know the device alike."""
    response.set_cookie(COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def old_link() -> Response:
    """A browser gets the page, which says so in the table's language. Any other program gets JSON."""
    if request.accept_mimetypes.best_match(["application/json", "text/html"]) != "text/html":
        refuse(403, "old-link", "That link is out of date. Use the one that the table shows or printed last.")
    with current_app.open_resource("static/index.html") as page:  # not send_static_file, which may answer 304
        return Response(page.read(), 403, mimetype="text/html")
