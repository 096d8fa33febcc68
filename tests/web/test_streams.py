import http.client
import socket
from contextlib import ExitStack, closing

from web.server import MOST_CONNECTIONS
from web.streams import LIFETIME, MOST_PAIRED, MOST_WATCHERS, PING, Streams


def streams_at(clock):
    streams = Streams(clock, heartbeat=0)
    streams.publish({"seq": 1})
    return streams


def test_a_stream_sends_the_view_every_change_and_a_heartbeat_until_its_time_is_up(clock):
    streams = streams_at(clock)
    events = iter(streams.open(paired=False))
    assert next(events).startswith(b'data: {"seq":1}\n\n')
    streams.publish({"seq": 2}), streams.publish({"seq": 3})
    assert [next(events), next(events)] == [b'data: {"seq":2}\n\ndata: {"seq":3}\n\n', PING]
    clock.now += LIFETIME
    assert list(events) == []


def test_watchers_are_capped_and_a_stream_closed_unread_frees_its_place(clock):
    streams = streams_at(clock)
    watchers = [streams.open(paired=False) for _ in range(MOST_WATCHERS)]
    assert (streams.open(paired=False), bool(streams.open(paired=True))) == (None, True)
    watchers[0].close()
    assert streams.open(paired=False)


def test_a_paired_page_always_gets_a_stream(clock):
    streams = streams_at(clock)
    paired = [streams.open(paired=True) for _ in range(MOST_PAIRED + 1)]
    assert [stream.ended for stream in paired] == [True] + [False] * MOST_PAIRED


def test_no_number_of_watchers_or_idle_connections_starves_the_tablet(serve):
    service = serve()
    inner = service.app.wsgi_app

    def watchers_come_from_elsewhere(environ, respond):
        if "HTTP_WATCHER" in environ:
            environ["REMOTE_ADDR"] = "192.0.2.9"
        return inner(environ, respond)

    service.app.wsgi_app = watchers_come_from_elsewhere
    with ExitStack() as stack:

        def get(path, **headers):
            connection = stack.enter_context(closing(http.client.HTTPConnection("127.0.0.1", service.port, timeout=30)))
            connection.request("GET", path, headers=headers)
            return stack.enter_context(connection.getresponse()).status

        assert [get("/api/events", Watcher="1") for _ in range(100)] == [200] * MOST_WATCHERS + [503] * 60
        for _ in range(MOST_CONNECTIONS + 50):
            stack.enter_context(socket.create_connection(("127.0.0.1", service.port)))
        assert (get("/api/events"), get("/api/state")) == (200, 200)
