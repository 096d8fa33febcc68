import pytest

from vision.sources import Address, kind_of, normalise, public_name, stream_address


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("http://192.0.2.5:8080/video", "http://192.0.2.5:8080/video"),
        ("  Http://192.0.2.5:8080/Video\n", "http://192.0.2.5:8080/Video"),
        ("192.0.2.5:4747/video", "http://192.0.2.5:4747/video"),
        ("ann:hunter2@phone.test/video", "http://ann:hunter2@phone.test/video"),
        ("RTSP://[::1]:8554/live?a=1&b=two words", "rtsp://[::1]:8554/live?a=1&b=two%20words"),
        ("rtsp://ann:p@ss wörd@phone.test/", "rtsp://ann:p@ss wörd@phone.test/"),
        ("rtsp://ann:pa#s/s?@phone.test/live", "rtsp://ann:pa#s/s?@phone.test/live"),
        ("rtsp://ann:p%40ss@phone.test", "rtsp://ann:p%40ss@phone.test"),
    ],
)
def test_an_address_is_taken_as_people_type_it(typed, address):
    assert normalise(typed) == address == normalise(address)


@pytest.mark.parametrize(
    "typed",
    [
        "http://ann:hunter2@phone.test:81/video",
        "http://ann:hun@ter2@phone.test:81",
        "http://ann:hun/ter2@phone.test:81",
        "http://phone.test:81/video?user=ann&pwd=hunter2",
        "http://phone.test:81/user=ann_password=hunter2",
    ],
)
def test_the_public_name_has_no_password(typed):
    assert public_name(typed) == "http://phone.test:81"
    assert "ter2" not in repr(Address.parse(typed))


@pytest.mark.parametrize(
    ("typed", "tried"),
    [("50%ab!", [b"50\xab!", b"50%ab!"]), ("p%40ss", [b"p@ss", b"p%40ss"]), ("a:b/ö 5%", ["a:b/ö 5%".encode()])],
)
def test_a_password_is_tried_decoded_and_then_as_typed(typed, tried):
    assert Address.parse(normalise(f"http://ann:{typed}@phone.test")).logins() == [(b"ann", one) for one in tried]


@pytest.mark.parametrize("password", ["50%ab!", "p%40ss", " 12/@#?:ö\r\n", ""])
def test_a_password_from_its_own_field_is_taken_literally(password):
    kept = stream_address("http://ben:old@phone.test/video", "ann@home", password)
    assert Address.parse(normalise(kept)).logins()[0] == (b"ann@home", password.encode())


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("htp://ann:hunter2@phone.test", "begins with http"),
        ("file:///hunter2", "begins with http"),
        ("http:/ann:hunter2@phone.test", None),
        ("http//phone.test/hunter2", "looks like"),
        ("http://ann:hunter2/video", "looks like"),
        ("http://ann:hunter2@phone.test:99999", "looks like"),
        ("http://ann:hunter2@", "looks like"),
        ("http://phone.test/video?pwd=a@hunter2", "%40"),
        ("http://phone.test/" + "hunter2" * 200, "at most"),
        ("http://phone.test/hunter2" + "ö" * 200, "at most"),
        ("http://ann:hunter2\udcff@phone.test", "looks like"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_slip_in_an_address_never_shows_its_password(typed, advice):
    if advice is None:
        assert "hunter2" not in public_name(typed)
        return
    with pytest.raises(ValueError, match=advice) as refusal:
        normalise(typed)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("auto", "auto"),
        ("2", "webcam"),
        ("/dev/v4l/by-id/usb-Acme-video-index0", "webcam"),
        ("webcam:\\\\?\\usb#vid_046d&pid_0825", "webcam"),
        ("C:\\Users\\ann@home\\cup.jpg", "file"),
        ("/home/ann@home/12:30/cup@2x.jpg", "file"),
    ],
)
def test_only_a_file_is_made_absolute(source, kind):
    assert kind_of(source) == kind
    assert normalise(source) == source or kind == "file"
