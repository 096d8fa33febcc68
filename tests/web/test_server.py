"""What only a real socket shows: HTTPS, its certificate, and odd requests."""

import http.client
import json
import socket
import ssl
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509

from companion.errors import BadInput
from tests.support.tables import PATIENCE
from web import certificate
from web.certificate import EARLIEST, FILE_NAME, LIFE, secure_context


def ask(connection, method, path, body=None, **headers):
    with closing(connection):
        connection.request(method, path, body, {"Content-Type": "application/json", **headers})
        response = connection.getresponse()
        return response, response.read()


def plain(service):
    return http.client.HTTPConnection("127.0.0.1", service.port, timeout=PATIENCE)


def stored(folder):
    return x509.load_pem_x509_certificate((folder / FILE_NAME).read_bytes())


def test_https_serves_the_same_table_with_a_certificate_that_outlasts_a_restart(serve, tmp_path):
    with serve(secure_ports=(0,)):
        trusting = ssl.create_default_context(cafile=tmp_path / "data" / FILE_NAME)
    service = serve(secure_ports=(0,))
    secure = http.client.HTTPSConnection("127.0.0.1", service.secure_port, context=trusting, timeout=PATIENCE)
    new, origin = json.dumps({"do": "new", "players": ["Ann", "Ben"]}), service.secure_addresses()[0]
    response, _ = ask(secure, "POST", "/api/commands", new, Origin=origin)
    assert (response.status, response.headers["Strict-Transport-Security"]) == (200, None)
    assert json.loads(ask(plain(service), "GET", "/api/state")[1])["turn"] == "Ann"


def test_a_taken_secure_port_gives_way_to_a_free_one_unless_it_was_asked_for(serve):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with pytest.raises(BadInput, match="Give another --secure-port"):
            serve(secure_ports=(taken,))
        assert serve(secure_ports=(taken, 0)).secure_port not in (taken, 0, None)


def test_the_certificate_is_as_apple_wants_it_even_with_a_clock_years_behind(tmp_path):
    secure_context(tmp_path, ["mia.local", "10.42.0.1", "küche"], datetime(1970, 1, 2, tzinfo=UTC))
    made = stored(tmp_path)
    names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    [usage] = made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert [str(name.value) for name in names] == ["mia.local", "10.42.0.1"]
    assert (made.public_key().key_size, made.signature_hash_algorithm.name) == (2048, "sha256")
    assert usage == x509.ExtendedKeyUsageOID.SERVER_AUTH
    assert made.not_valid_before_utc < EARLIEST < made.not_valid_after_utc < made.not_valid_before_utc + timedelta(825)
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o077 == 0


def test_it_is_replaced_only_once_it_has_run_out_or_is_damaged(tmp_path):
    def serial(names, now):
        secure_context(tmp_path, names, now)
        return stored(tmp_path).serial_number

    first = serial(["10.42.0.1"], EARLIEST)
    assert serial(["192.0.2.1"], EARLIEST + LIFE / 2) == first != (second := serial(["mia"], EARLIEST + LIFE))
    (tmp_path / FILE_NAME).write_bytes((tmp_path / FILE_NAME).read_bytes()[100:])
    assert serial(["mia"], EARLIEST + LIFE) != second


def test_a_folder_that_takes_no_file_still_gets_https(tmp_path, caplog):
    assert isinstance(secure_context(tmp_path / "absent", ["mia"]), ssl.SSLContext)
    assert [record.name for record in caplog.records] == [certificate.__name__]


@pytest.mark.parametrize("size", [20_000, 5_000_000])
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_that_is_too_large_gets_a_clear_refusal(serve, size, chunked):
    body = iter([b" " * size]) if chunked else b" " * size
    response, said = ask(plain(serve()), "POST", "/api/commands", body)
    assert (response.status, json.loads(said)["kind"]) == (413, "request-entity-too-large")


def test_heads_unchanged_files_and_odd_hosts_are_answered_without_a_traceback(serve, caplog):
    service = serve()
    tag = ask(plain(service), "GET", "/static/icon.svg")[0].headers["ETag"]
    requests = [
        ("GET", "/static/icon.svg", {"If-None-Match": tag}),
        ("HEAD", "/api/events", {}),
        ("HEAD", "/", {}),
        ("PUT", "/api/state", {}),
        ("GET", "/%ff", {}),
        ("GET", "/api/state", {"Host": "[::1]:8021"}),
        ("GET", "/api/state", {"Host": "localhost:"}),
        ("GET", "/api/state", {"Host": "localhost:port"}),
    ]
    statuses = [ask(plain(service), method, path, **headers)[0].status for method, path, headers in requests]
    assert (statuses, caplog.text) == ([304, 200, 200, 405, 404, 200, 403, 403], "")
