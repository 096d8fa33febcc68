import asyncio
import http.client
import socket
import threading
from contextlib import ExitStack, closing

import pytest

from tests.support.strangers import ask_and_never_read
from tests.support.tables import PATIENCE, Client, eventually
from web.server import THREADS
from web.streams import DEVICES, MOST_PAGES, PING, Streams


@pytest.fixture
def run():
    """Runs a test's coroutine on streams of its own."""

    def run(test, **times):
        streams = Streams(**times)
        streams.publish({"seq": 1})
        with asyncio.Runner(loop_factory=lambda: streams.loop) as runner:
            runner.run(test(streams))

    return run


def test_a_stream_sends_the_view_every_change_and_a_heartbeat(run):
    async def test(streams):
        events = streams.follow("watcher")
        assert (await anext(events)).startswith(b'data: {"seq":1}\n\n')
        streams.publish({"seq": 2}), streams.devices_changed(), streams.repeat()
        await asyncio.sleep(0)
        second = b'data: {"seq":2}\n\n'
        assert [await anext(events) for _ in range(4)] == [second, DEVICES, second, PING]

    run(test, heartbeat=0)


def test_a_stream_ends_when_its_time_is_up(run):
    async def test(streams):
        assert len([event async for event in streams.follow("watcher")]) == 1

    run(test, lifetime=0)


def test_one_page_too_many_ends_the_oldest_of_its_own_role(run):
    async def test(streams):
        pages = [streams.follow(role) for role in ["table"] + ["guest"] * (MOST_PAGES + 1)]
        for page in pages:
            await anext(page)
        assert [await anext(page, None) for page in pages[:3]] == [PING, None, PING]
        assert streams.is_full("guest")
        await pages[2].aclose()
        assert not streams.is_full("guest")

    run(test, heartbeat=0)


def test_no_number_of_watchers_or_idle_connections_starves_the_tablet_or_takes_a_thread(serve):
    threads, service = threading.active_count(), serve()
    inner = service.app.wsgi_app

    def watchers_come_from_elsewhere(environ, respond):
        if "HTTP_WATCHER" in environ:
            environ["REMOTE_ADDR"] = "192.0.2.9"
        return inner(environ, respond)

    service.app.wsgi_app = watchers_come_from_elsewhere
    with ExitStack() as stack:

        def get(path, **headers):
            connection = http.client.HTTPConnection("127.0.0.1", service.port, timeout=PATIENCE)
            stack.enter_context(closing(connection)).request("GET", path, headers=headers)
            return stack.enter_context(connection.getresponse()).status

        assert [get("/api/events", Watcher="1") for _ in range(MOST_PAGES + 2)] == [200] * MOST_PAGES + [503] * 2
        for _ in range(350):
            stack.enter_context(socket.create_connection(("127.0.0.1", service.port)))
        assert (get("/api/events"), get("/api/state")) == (200, 200)
        assert threading.active_count() - threads < 30


def test_a_move_does_not_queue_behind_slow_reads(serve):
    service, waiting, done = serve(), [], threading.Event()
    service.app.add_url_rule("/slow", "slow", lambda: waiting.append(1) or str(done.wait()))
    with ExitStack() as stack:
        stack.callback(done.set)
        for _ in range(2 * THREADS):
            stack.enter_context(ask_and_never_read(service.port, "/slow", 1))
        assert eventually(lambda: len(waiting) >= THREADS)
        assert Client(service.addresses()[0]).do("new", players=["Ann", "Ben"])["seq"] == 1


def test_clients_that_never_read_hold_no_thread_of_the_server(serve):
    service, served = serve(), []
    service.app.add_url_rule("/large", "large", lambda: served.append(1) or b"x" * 6_000_000)
    with ExitStack() as stack:
        for _ in range(THREADS + 1):
            stack.enter_context(ask_and_never_read(service.port, "/large", 200))
        assert eventually(lambda: len(served) > THREADS)
        assert Client(service.addresses()[0]).do("new", players=["Ann", "Ben"])["seq"] == 1
        assert len(served) == THREADS + 1
    assert Client(service.addresses()[0]).ask()["seq"] == 1
    assert len(served) == THREADS + 1  # what they had asked ahead went with them
