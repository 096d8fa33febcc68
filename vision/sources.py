"""What the `source` of a camera can be, and how to name it without its password. Imports no OpenCV."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal
from urllib.parse import quote, unquote_to_bytes

SourceKind = Literal["auto", "picamera2", "page", "none", "webcam", "stream", "file"]
Login = tuple[bytes, bytes]  # a name and a password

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


@dataclass(frozen=True)
class Address:
    """Of a stream. As text it is only the scheme and the host, since some cameras take their password in the path."""

    scheme: str
    host: str  # with its port
    path: str = field(repr=False)
    login: str = field(repr=False)  # name:password, as it was typed

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}"

    @classmethod
    def parse(cls, typed: str) -> "Address":
        """Without a scheme it is http. No ValueError quotes it."""
        typed = typed.strip()
        if len(typed) > LONGEST_ADDRESS:
            raise ValueError(f"A camera's address has at most {LONGEST_ADDRESS} characters")
        scheme, rest = typed.split("://", 1) if "://" in typed else ("http", typed)
        if scheme.lower() not in SCHEMES:
            raise ValueError("A camera's address begins with http:// or rtsp://")
        authority, path = _split_off_path(rest)
        if "@" in path and _HOST_AND_PORT.fullmatch(authority.rpartition("@")[2]):  # which is the host?
            raise ValueError("In a camera's password and path, write @ as %40, / as %2F, ? as %3F and # as %23")
        login, _, rest = rest.rpartition("@")
        host, path = _split_off_path(rest)
        valid = _HOST_AND_PORT.fullmatch(host) if typed.isprintable() else None
        if not valid or not 0 < int(valid[1] or 1) <= 65535 or host.lower() in SCHEMES:
            raise ValueError("A camera's address looks like http://192.168.1.23:8080/video")
        return cls(scheme.lower(), host, quote(path, safe="%/?&=:;,+$!*()[]#"), login)

    def logins(self) -> list[Login]:
        """What the login may mean, the likelier first: the % of `50%ab!` begins an escape, or is just a %."""
        name, _, password = self.login.partition(":")
        readings = (unquote_to_bytes(name), unquote_to_bytes(password)), (name.encode(), password.encode())
        return list(dict.fromkeys(readings)) if self.login else []

    def url(self, login: Login | None = None) -> str:
        return f"{self.scheme}://{_escaped(login) + '@' if login else ''}{self.host}{self.path}"


def stream_address(typed: str, name: str = "", password: str = "") -> str:
    """The address as it is kept. A name and password that are given apart are taken literally, and replace its own."""
    address = Address.parse(typed)
    login = _escaped((name.encode(), password.encode())) if name or password else address.login
    kept = f"{address.scheme}://{login}{'@' if login else ''}{address.host}{address.path}"
    Address.parse(kept)  # as the next start will: escapes have made it longer
    return kept


def public_name(source: str) -> str:
    """For a log or a page."""
    return str(Address.parse(source)) if kind_of(source) == "stream" else source


def _escaped(login: Login) -> str:
    return ":".join(quote(part, safe="") for part in login)


def _split_off_path(text: str) -> tuple[str, str]:
    authority = re.split(r"[/?#]", text, maxsplit=1)[0]
    return authority, text.removeprefix(authority)
