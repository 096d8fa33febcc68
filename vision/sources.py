"""What the `source` of a camera can be, and how to name it without its password. Imports no OpenCV."""

import re
from pathlib import Path
from typing import Literal
from urllib.parse import quote

SourceKind = Literal["auto", "picamera2", "page", "none", "webcam", "stream", "file"]

WEBCAM_PREFIX = "webcam:"  # then the system's own id, on macOS and Windows
SCHEMES = ("http", "https", "rtsp", "rtsps")
LONGEST_ADDRESS = 1000  # characters; FFmpeg cuts off longer parts
_HOST_AND_PORT = re.compile(r"(?:[\w-]+(?:\.[\w-]+)*\.?|\[[0-9A-Fa-f:.]+\])(?::(\d{1,5}))?", re.ASCII)
_MEANT_AS_ADDRESS = re.compile(r"://|:[^/\\]*@|^\s*\d+(\.\d+){3}[:/]|^\s*(https?|rtsps?)[:/]", re.IGNORECASE)


def kind_of(source: str) -> SourceKind:
    match source:
        case "auto" | "picamera2" | "page" | "none":
            return source
        case _ if source.isdecimal() or source.startswith((WEBCAM_PREFIX, "/dev/video", "/dev/v4l/")):
            return "webcam"
        case _:
            return "stream" if _MEANT_AS_ADDRESS.search(source) else "file"


def normalise(source: str) -> str:
    """A source as it was typed, in the form that opens it. Raises ValueError for a bad address."""
    match kind_of(source):
        case "stream":
            return stream_address(source)
        case "file":
            return str(Path(source).absolute())  # lgpio may change the working directory
        case _:
            return source


def stream_address(typed: str) -> str:
    """The address as FFmpeg takes it; without a scheme it is http. No ValueError quotes it."""
    if len(typed) > LONGEST_ADDRESS:
        raise ValueError(f"A camera's address has at most {LONGEST_ADDRESS} characters")
    scheme, rest = typed.strip().split("://", 1) if "://" in typed else ("http", typed.strip())
    if scheme.lower() not in SCHEMES:
        raise ValueError("A camera's address begins with http:// or rtsp://")
    authority, path = _split_off_path(rest)
    if "@" in path:  # either the password holds / ? or #, or the path holds @
        if _HOST_AND_PORT.fullmatch(authority.rpartition("@")[2]):
            raise ValueError("In a camera's password and path, write @ as %40, / as %2F, ? as %3F and # as %23")
        login, _, rest = rest.rpartition("@")
        host, path = _split_off_path(rest)
    else:
        login, _, host = authority.rpartition("@")
    valid = _HOST_AND_PORT.fullmatch(host)
    if not valid or not 0 < int(valid[1] or 1) <= 65535 or host.lower() in SCHEMES:
        raise ValueError("A camera's address looks like http://192.168.1.23:8080/video")
    login = quote(login, safe="%:") + "@" if login else ""
    return f"{scheme.lower()}://{login}{host}{quote(path, safe='%/?&=:;,+$!*()[]#')}"


def public_name(source: str) -> str:
    """For a log or a page. Of an address only the host stays, as some cameras take their password in the path."""
    if kind_of(source) != "stream":
        return source
    scheme, _, rest = stream_address(source).partition("://")
    return f"{scheme}://{_split_off_path(rest)[0].rpartition('@')[2]}"


def _split_off_path(text: str) -> tuple[str, str]:
    authority = re.split(r"[/?#]", text, maxsplit=1)[0]
    return authority, text.removeprefix(authority)
