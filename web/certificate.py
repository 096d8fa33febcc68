"""The table's own certificate. A browser warns of it once, and remembers the answer while it stays the same."""

import logging
import ssl
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import ExtendedKeyUsageOID

log = logging.getLogger(__name__)

FILE_NAME = "https.pem"
LIFE = timedelta(days=820)  # Apple's devices take no more than 825
EARLIEST = datetime(2026, 12, 1, tzinfo=UTC)  # an earlier date is that of a Pi with no clock


def secure_context(data: Path, names: Iterable[str], now: datetime | None = None) -> ssl.SSLContext:
    """A new address makes no new certificate: a wrong name gets the same warning, and a change would repeat it."""
    path, now = data / FILE_NAME, max(now or datetime.now(UTC), EARLIEST)
    with suppress(OSError, ValueError):
        if x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > now:
            return _load(path)
    pem = _make(names, now)
    try:
        return _load(_write(path, pem))
    except OSError as error:
        log.warning("Can't keep the certificate in %s (%s), so phones will warn again.", data, error.strerror)
        with TemporaryDirectory() as folder:
            return _load(_write(Path(folder, FILE_NAME), pem))


def _load(path: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path, password="")  # else a key with a password would be asked for in the terminal
    return context


def _write(path: Path, pem: bytes) -> Path:
    path.touch(0o600)
    path.write_bytes(pem)
    return path


def _make(names: Iterable[str], now: datetime) -> bytes:
    """The key and the certificate, made as Apple's devices want them."""
    key, start = rsa.generate_private_key(65537, 2048), now - timedelta(days=1)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Mia Companion")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number(), start, start + LIFE)
        .add_extension(x509.SubjectAlternativeName(_entry(name) for name in names if name.isascii()), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)


def _entry(name: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(name))
    except ValueError:
        return x509.DNSName(name)
