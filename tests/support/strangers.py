"""Devices that are not paired, played on loopback."""

import socket
from itertools import count
from urllib.parse import urlsplit

SMALL_BUFFER = 1024  # bytes, so that unread replies soon back up into the server


def as_strangers(service):
    """Each request seems to come from one of 30 devices on the Wi-Fi, and so needs pairing."""
    inner, requests = service.app.wsgi_app, count()

    def from_the_wifi(environ, respond):
        return inner({**environ, "REMOTE_ADDR": f"192.0.2.{next(requests) % 30}"}, respond)

    service.app.wsgi_app = from_the_wifi


def ask_and_never_read(port, path, times):
    """The connection, with that many requests sent down it."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SMALL_BUFFER)
    connection.connect(("127.0.0.1", port))
    connection.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * times)
    return connection


def tablet(service, address="192.0.2.7"):
    """Flask's test client, which opens no socket, saying that it is another device."""
    client = service.app.test_client()
    client.environ_base["REMOTE_ADDR"] = address
    return client


def scan(service, code, address="192.0.2.8"):
    """A phone that has followed the table's code of that name."""
    phone = tablet(service, address)
    assert phone.get(urlsplit(service.app.test_client().get("/api/codes").json[code]).path).status_code == 302
    return phone
