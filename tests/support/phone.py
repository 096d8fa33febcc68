"""A phone's camera app, on loopback: Motion JPEG over HTTP, or H.264 over RTSP."""

import base64
import hashlib
import itertools
import re
import socket
import socketserver
import struct
import threading
import time
from collections import defaultdict
from contextlib import suppress

import cv2
import numpy as np

RATE = 15  # frames a second
PASSWORD = "hunter2"
LOGIN = f"ann:{PASSWORD}"
MULTIPART = b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n"


def jpeg(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def claiming(width, height, picture):
    """A JPEG with another size in its header."""
    at = picture.index(b"\xff\xc0") + 5
    return picture[:at] + struct.pack(">HH", height, width) + picture[at + 4 :]


def at_rest(picture):
    """Endless frames of one picture. Each differs a little from the last, or the camera would count as frozen."""
    return itertools.cycle([jpeg(cv2.add(picture, np.full_like(picture, level))) for level in range(2)])


class Phone(socketserver.ThreadingTCPServer):
    """Serves `frames` at /video, to those who know the password. A test may replace `frames` at any time."""

    daemon_threads = True
    scheme = "http"

    def __init__(self, frames, rate=RATE, tls=None):
        """`tls` is a server's SSLContext."""
        super().__init__(("127.0.0.1", 0), None)
        self.frames, self.rate = iter(frames), rate
        self.tls, self.scheme = tls, self.scheme + "s" * bool(tls)
        self.login, self.digest = LOGIN, False
        self.opening = MULTIPART  # what comes before the frames
        self.pages = {}  # whole replies, by path
        self.requests = []
        self.silent = False  # connected, but sending nothing
        self.sent = self.streams_begun = 0
        self._connections = []
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.address = f"{self.scheme}://{LOGIN}@{self.host}/video"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.drop()
        self.server_close()

    def drop(self):
        while self._connections:
            with suppress(OSError):
                self._connections.pop().shutdown(socket.SHUT_RDWR)

    def finish_request(self, connection, _):
        with suppress(OSError), self.tls.wrap_socket(connection, server_side=True) if self.tls else connection as line:
            self._connections.append(line)
            with line.makefile("rb") as incoming:
                if self.greet(line, lambda: self._next_request(incoming)):
                    self.streams_begun += 1
                    self._stream(line)

    def greet(self, connection, next_request):
        """Answers the requests that come before the video, and returns whether that is to follow."""
        request = next_request()
        path = request.split()[1]
        if not self.lets_in(request):
            connection.sendall(f"HTTP/1.0 401 Unauthorized\r\n{self.challenge()}\r\n".encode())
        elif path in self.pages or path != "/video":
            front = b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<html>The app's own page</html>"
            connection.sendall(self.pages.get(path, front))
        else:
            connection.sendall(self.opening)
            return True
        return False

    def challenge(self):
        offer = 'Digest realm="phone", nonce="n1", qop="auth"' if self.digest else 'Basic realm="phone"'
        return f"WWW-Authenticate: {offer}\r\n"

    def lets_in(self, request):
        if not self.digest:
            return f"Basic {base64.b64encode(self.login.encode()).decode()}\r\n" in request
        said = defaultdict(str, re.findall(r'(\w+)="?([^",\r]*)', request))
        secret = _md5(self.login.replace(":", ":phone:", 1))
        asked = _md5(":".join(request.split()[:2]))
        return said["response"] == _md5(f"{secret}:n1:{said['nc']}:{said['cnonce']}:auth:{asked}")

    def packed(self, frame):
        return b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(frame), frame)

    def _next_request(self, incoming):
        self.requests.append(request := b"".join(iter(lambda: _line(incoming), b"\r\n")).decode("latin-1"))
        return request

    def _stream(self, connection):
        due = time.monotonic()
        while connection in self._connections:
            if not self.silent and (frame := next(self.frames, None)) is not None:
                connection.sendall(self.packed(frame))
                self.sent += 1
            due += 1 / self.rate
            time.sleep(max(due - time.monotonic(), 0))


class RtspPhone(Phone):
    """Serves an H.264 film. Its clock says 15 frames a second, whatever the `rate` of sending."""

    scheme = "rtsp"
    refusal = None  # a status, for one who has logged in
    DESCRIPTION = "v=0\r\ns=phone\r\nt=0 0\r\nm=video 0 RTP/AVP 96\r\na=rtpmap:96 H264/90000\r\na=control:*\r\n"

    def __init__(self, film, rate=RATE, tls=None):
        video = cv2.VideoCapture(str(film), cv2.CAP_FFMPEG, [cv2.CAP_PROP_FORMAT, -1])
        reads = itertools.takewhile(lambda read: read[0], (video.read() for _ in itertools.count()))
        self._numbers = itertools.count()
        super().__init__([packet.tobytes() for _, packet in reads], rate, tls)

    def greet(self, connection, next_request):
        while True:
            request = next_request()
            method, number = request.split()[0], re.search(r"CSeq: (\d+)", request)[1]
            status, headers, body = "200 OK", "Session: 1\r\n", ""
            if not self.lets_in(request):
                status, headers = "401 Unauthorized", self.challenge()
            elif self.refusal:
                status = self.refusal
            elif method == "DESCRIBE":
                headers, body = "Content-Type: application/sdp\r\n", self.DESCRIPTION
            elif method == "SETUP":
                headers += "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
            reply = f"RTSP/1.0 {status}\r\nCSeq: {number}\r\n{headers}Content-Length: {len(body)}\r\n\r\n{body}"
            connection.sendall(reply.encode())
            if method == "PLAY":
                return True

    def packed(self, frame):
        """Each NAL unit whole in an RTP packet, on the connection's channel 0."""
        units = [unit for unit in re.split(b"\0?\0\0\1", frame) if unit]
        stamp, packets = self.sent * 90_000 // RATE, []
        for unit in units:
            kind = 96 | 0x80 * (unit is units[-1])  # the payload's type, and the mark of a frame's end
            packet = struct.pack(">BBHII", 0x80, kind, next(self._numbers), stamp, 1) + unit
            packets.append(struct.pack(">cBH", b"$", 0, len(packet)) + packet)
        return b"".join(packets)


def _line(incoming):
    if not (line := incoming.readline()):
        raise ConnectionError
    return line


def _md5(text):
    return hashlib.md5(text.encode()).hexdigest()
