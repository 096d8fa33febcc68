"""One small blueprint a subject. docs/api.md describes them."""

from typing import TypeVar

import msgspec
from flask import Response, request

from web.guard import refuse

Body = TypeVar("Body")


def body_as(shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(request.get_data(), type=shape)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        refuse(400, "malformed", f"Bad request: {error}.")


def reply(value: object) -> Response:
    return Response(msgspec.json.encode(value), mimetype="application/json")


def download(content: bytes, mimetype: str, name: str) -> Response:
    return Response(content, mimetype=mimetype, headers={"Content-Disposition": f'attachment; filename="{name}"'})
