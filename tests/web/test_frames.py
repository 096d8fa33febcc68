"""A phone as the camera, through the routes."""

import io
from itertools import count

import pytest
from PIL import Image

from companion.box.page_camera import MOST_A_SECOND, PageCamera
from companion.refusals import Refused
from tests.support.strangers import scan
from tests.support.tables import eventually
from vision.messages import Ask, Picture
from vision.worker.spawning import Outbox


def jpeg(size=(64, 48), grey=0, kind="JPEG"):
    file = io.BytesIO()
    Image.new("L", size, grey).save(file, kind)
    return file.getvalue()


def post(phone, picture, query=""):
    answer = phone.post(f"/api/frame{query}", data=picture, content_type="image/jpeg")
    return answer.status_code, answer.json.get("kind")


@pytest.fixture
def service(serve):
    return serve(camera="page", secure_ports=(0,))


def test_the_phone_that_scanned_is_the_camera_after_a_restart_too(serve):
    with serve(camera="page", secure_ports=(0,)) as first:
        phone = scan(first, "camera")
    phone.application, greys = (second := serve(camera="page")).app, count()
    assert eventually(lambda: post(phone, jpeg(grey=next(greys) % 256)) and second.table.view.camera is None)
    assert second.table.view.camera_kind == "page"
    assert eventually(lambda: second.table.view.camera == "stalled")


def test_one_phone_is_the_camera_and_one_page_sends(service):
    earlier, phone = scan(service, "camera"), scan(service, "camera")
    assert (post(earlier, jpeg()), post(phone, jpeg())) == ((403, "not-paired"), (200, None))
    assert post(phone, jpeg(), "?page=2") == (409, "other-camera")


def test_pictures_that_are_too_large_or_broken_are_refused(service):
    phone = scan(service, "camera")
    for picture in (b"", b"\xff\xd8\xff\xd9", jpeg()[:-40], jpeg(kind="PNG"), jpeg((2049, 8))):
        assert post(phone, picture) == (400, "malformed")
    assert post(phone, jpeg() + bytes(1_000_000)) == (413, "request-entity-too-large")
    assert phone.post("/api/frame", json={}).status_code == 415


def test_too_many_are_refused_until_their_time_has_passed(service, clock):
    camera = PageCamera(service.referee.camera, clock)
    with pytest.raises(Refused) as refusal:
        for _ in range(2 * MOST_A_SECOND):
            camera.post(jpeg(), "phone")
    assert refusal.value.kind == "too-fast"
    clock.now += 0.1
    camera.post(jpeg(), "phone")


def test_a_table_with_another_camera_takes_none(serve):
    assert post(serve().app.test_client(), jpeg()) == (409, "not-the-camera")


def test_no_queue_of_pictures_builds_up_for_a_slow_process():
    outbox, child = Outbox(), type("Child", (), {"stdin": io.BytesIO()})
    for request in (Picture(b"1"), Ask("focus"), Picture(b"2"), Picture(b"3"), None):
        outbox.put(request)
    outbox.send(child)
    assert child.stdin.getvalue().splitlines() == [b'{"type":"Ask","job":"focus"}', b'{"type":"Picture","jpeg":"Mw=="}']
