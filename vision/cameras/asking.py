"""Asks a camera on the network for its video, and names the cause if it gives none.

No error quotes more of an address than its host and port, nor anything that the camera said.
"""

import base64
import errno
import hashlib
import http.client
import re
import secrets
import socket
import ssl
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from email.message import Message
from urllib.parse import urljoin, urlsplit
from urllib.request import parse_http_list

from vision.messages import CameraError
from vision.sources import Address, Login

# In seconds
CONNECT_TIMEOUT = 3
REPLY_TIMEOUT = 6  # also for a frame: the first may have to wait for a key frame

PORTS = {"http": 80, "https": 443, "rtsp": 554, "rtsps": 322}
CHUNK = 65_536  # bytes
MOST_REDIRECTS = 3
OK, UNAUTHORIZED, FORBIDDEN = 200, 401, 403
REDIRECTS = (301, 302, 303, 307, 308)
BUSY = (409, 423, 429, 453, 503)
DIGESTS = {"MD5": "md5", "SHA-256": "sha256"}


class Reply:
    """The answer to one GET, with its body still to come. One thread may read it, and another hang up."""

    def __init__(self, address: Address, login: Login | None = None, challenge: Message | None = None) -> None:
        self.address, self.login = address, login
        target = "/" + address.path.partition("#")[0].removeprefix("/")
        with _blaming(address), ExitStack() as undo:
            self._socket = undo.enter_context(_connect(address))
            headers = f"Host: {address.host}\r\nUser-Agent: mia-companion\r\nAccept: */*\r\nConnection: close\r\n"
            headers += _authorization("GET", target, login, challenge)
            self._socket.sendall(f"GET {target} HTTP/1.1\r\n{headers}\r\n".encode("latin-1"))
            self._response = undo.enter_context(http.client.HTTPResponse(self._socket))
            self._response.begin()
            self.close = undo.pop_all().close
        self.status, self.headers = self._response.status, self._response.headers
        self.kind = self.headers.get("Content-Type", "").strip().lower()
        if self.kind.startswith("multipart"):
            self._response.length = None  # some cameras state one, though their stream has no end
        self.is_finite = self._response.length is not None

    def chunks(self) -> Iterator[bytes]:
        """The body, until it ends, breaks or falls silent."""
        with suppress(OSError, ValueError, http.client.HTTPException):
            while chunk := self._response.read1(CHUNK):
                yield chunk

    def hang_up(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def get(address: Address) -> Reply:
    """Logs in and follows redirects, until the answer is 200. The password goes to no other host."""
    for _ in range(1 + MOST_REDIRECTS):
        reply = Reply(address)
        for login in address.logins():
            if reply.status == UNAUTHORIZED:
                reply.close()
                reply = Reply(address, login, reply.headers)
        if reply.status == OK:
            return reply
        reply.close()
        if reply.status not in REDIRECTS or not (onward := _redirected(address, reply.headers.get("Location", ""))):
            break
        address = onward
    raise _refusal(address, reply.status)


def rtsp_refusal(address: Address) -> CameraError:
    """FFmpeg doesn't say why a stream won't open, so ask the camera for the stream's description."""
    status, challenge, target = 0, None, address.url()
    try:
        with _blaming(address), _connect(address) as line, line.makefile("rb") as incoming:
            for number, login in enumerate([None, *address.logins()], 1):
                headers = f"CSeq: {number}\r\n{_authorization('DESCRIBE', target, login, challenge)}"
                line.sendall(f"DESCRIBE {target} RTSP/1.0\r\n{headers}\r\n".encode("latin-1"))
                if not (answer := re.match(rb"RTSP/\S+ (\d{3})", incoming.readline(CHUNK))):
                    break
                if (status := int(answer[1])) != UNAUTHORIZED:
                    break
                challenge = http.client.parse_headers(incoming)
                incoming.read(min(int(challenge.get("Content-Length", 0)), CHUNK))
    except CameraError as error:
        if not status:  # else it hung up after refusing
            return error
    return _refusal(address, status)


def busy(address: Address) -> CameraError:
    return CameraError(f"{address} is busy: close the browser tab or program that is watching it", "stream-busy")


def no_video(address: Address) -> CameraError:
    return CameraError(f"{address} answers, but with no video: check how the address begins and ends", "no-video")


def _refusal(address: Address, status: int) -> CameraError:
    if status in (UNAUTHORIZED, FORBIDDEN):
        what = "refuses that name and password" if address.login else "asks for a name and a password"
        return CameraError(f"{address} {what}", "password")
    return busy(address) if status in BUSY else no_video(address)


def _redirected(address: Address, location: str) -> Address | None:
    with suppress(ValueError):
        onward = Address.parse(urljoin(address.url(), location))
        if onward.scheme in ("http", "https"):
            is_same_host = urlsplit(str(onward)).hostname == urlsplit(str(address)).hostname
            return replace(onward, login=address.login if is_same_host else "")
    return None


def _connect(address: Address) -> socket.socket:
    try:
        place = urlsplit(str(address))
        line = socket.create_connection((place.hostname, place.port or PORTS[place.scheme]), CONNECT_TIMEOUT)
    except (OSError, ValueError) as error:
        if sys.platform == "darwin" and getattr(error, "errno", None) == errno.EHOSTUNREACH:
            advice = "allow your terminal in System Settings > Privacy & Security > Local Network"
            raise CameraError(f"macOS may be keeping this program from {address}: {advice}", "local-network") from None
        advice = "start the camera app, on the same network"
        raise CameraError(f"Nothing answers at {address}: {advice}", "unreachable") from None
    line.settimeout(REPLY_TIMEOUT)
    if address.scheme in ("http", "rtsp"):
        return line
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE  # a camera signs its own certificate
    return context.wrap_socket(line, server_hostname=place.hostname)


@contextmanager
def _blaming(address: Address) -> Iterator[None]:
    try:
        yield
    except TimeoutError:  # a camera that serves one client leaves the next one waiting
        advice = "close any browser tab or program that is watching it"
        raise CameraError(f"{address} takes the call but stays silent: {advice}", "stream-busy") from None
    except (OSError, ValueError, http.client.HTTPException):
        raise no_video(address) from None


def _authorization(method: str, target: str, login: Login | None, challenge: Message | None) -> str:
    """The header's line: Digest where the camera offers it, as that keeps the password off the air, or else Basic."""
    if login is None or challenge is None:
        return ""
    for offer in challenge.get_all("WWW-Authenticate", ()):
        scheme, _, rest = str(offer).partition(" ")
        pairs = (item.partition("=") for item in parse_http_list(rest))
        terms = {key.strip().lower(): value.strip('" ') for key, _, value in pairs}
        if scheme.lower() == "digest" and terms.get("algorithm", "MD5").upper() in DIGESTS:
            return f"Authorization: Digest {_digest(method, target, login, terms)}\r\n"
    return f"Authorization: Basic {base64.b64encode(b':'.join(login)).decode()}\r\n"


def _digest(method: str, target: str, login: Login, terms: dict[str, str]) -> str:
    """RFC 7616. urllib's own is for its HTTP requests only, and network cameras ask for it over RTSP too."""

    def hashed(*parts: str) -> str:
        return hashlib.new(DIGESTS[algorithm.upper()], ":".join(parts).encode("latin-1")).hexdigest()

    name, password = (part.decode("latin-1") for part in login)
    realm, nonce, algorithm = terms.get("realm", ""), terms.get("nonce", ""), terms.get("algorithm", "MD5")
    quoted = {"username": name, "realm": realm, "nonce": nonce, "uri": target}
    bare, salt = [f"algorithm={algorithm}"], [nonce]
    if "qop" in terms:
        quoted["cnonce"] = secrets.token_hex(8)
        bare += ["qop=auth", "nc=00000001"]
        salt += ["00000001", quoted["cnonce"], "auth"]
    if "opaque" in terms:
        quoted["opaque"] = terms["opaque"]
    quoted["response"] = hashed(hashed(name, realm, password), *salt, hashed(method, target))
    return ", ".join([*(f'{key}="{value}"' for key, value in quoted.items()), *bare])
