"""Putting another key in place. Earlier certificates stay trusted, so earlier reports still verify."""

from collections.abc import Sequence
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.hazmat.primitives.serialization import load_pem_private_key, pkcs12

from core.whole_files import write
from reports.seal.keys import Identity, check_pair, deployment_identity, key_pem, new_pair, write_certificates
from reports.seal.timestamps import Stamper
from tco.problems import BadInput

MAX_BYTES = 1024 * 1024


class Locked(BadInput):
    """A password might open the file."""


def install(identity: Identity, key_file: Path, certificate_file: Path | None, password: str = "") -> None:
    """`key_file` is PKCS#12 or PEM. It may hold the certificate and its issuers, in any order."""
    key, certificates = _read_key(key_file, password.encode() or None)
    if certificate_file:
        certificates = read_public(certificate_file) + certificates
    if not certificates:
        raise BadInput(str(key_file), "Holds no certificate. Give it with --certificate.")
    matching = [each for each in certificates if each.public_key() == key.public_key()]
    own = max(matching or certificates, key=lambda each: each.not_valid_after_utc)
    check_pair(key, own, str(certificate_file or key_file))
    _replace(identity, key, own, [each for each in dict.fromkeys(certificates) if each not in matching])


def renew(identity: Identity) -> None:
    _replace(identity, *new_pair(), [])


def set_timestamping(data_dir: Path, url: str, authority: Path | None = None) -> None:
    """An empty address turns it off. Authorities are only added, since earlier reports need theirs."""
    identity = deployment_identity(data_dir)
    added = read_public(authority) if authority else []
    if url:
        Stamper(url).try_once()
    if added:
        known = identity.authority()
        every = dict.fromkeys([*(read_public(known) if known else []), *added])
        write_certificates(identity.timestamp_certificate_path, *every)
    write(identity.timestamp_url_path, url.encode(), 0o600)


def read_public(path: Path) -> list[x509.Certificate]:
    content = _content(path)
    try:
        if b"-----BEGIN" in content:
            return x509.load_pem_x509_certificates(content)
        return [x509.load_der_x509_certificate(content)]
    except ValueError:
        raise BadInput(str(path), "Not a certificate in PEM or DER form.") from None


def _content(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise BadInput(str(path), "Too large to be a key or a certificate: the limit is 1 MB.")
    return path.read_bytes()


def _read_key(path: Path, password: bytes | None) -> tuple[PrivateKeyTypes, list[x509.Certificate]]:
    content, place = _content(path), str(path)
    key, certificates = None, []
    try:
        if b"PRIVATE KEY-----" in content:
            key = load_pem_private_key(content, password if b"ENCRYPTED" in content else None)
            certificates = read_public(path) if b"CERTIFICATE-----" in content else []
        elif content.startswith(b"\x30"):
            key, own, others = pkcs12.load_key_and_certificates(content, password)
            certificates = [own, *others] if own else others
    except (ValueError, TypeError, UnsupportedAlgorithm):
        raise Locked(
            place, "The key can't be opened: the password is wrong, or the file is damaged."
        ) from None
    if key is None:
        raise BadInput(place, "Holds no private key. Give a PKCS#12 file (.p12, .pfx) or a PEM key.")
    return key, certificates


def _replace(
    identity: Identity, key: PrivateKeyTypes, certificate: x509.Certificate, chain: Sequence[x509.Certificate]
) -> None:
    """If this is cut short, sealing refuses the unmatched pair, and installing again repairs it."""
    identity.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    if identity.certificate_path.exists():
        earlier = read_public(identity.certificate_path)[0]
        if earlier != certificate:
            identity.earlier_folder.mkdir(exist_ok=True)
            name = f"{earlier.fingerprint(hashes.SHA256()).hex()}.pem"
            write_certificates(identity.earlier_folder / name, earlier)
    write(identity.key_path, key_pem(key), 0o600)
    write_certificates(identity.chain_path, *chain)
    write_certificates(identity.certificate_path, certificate)
