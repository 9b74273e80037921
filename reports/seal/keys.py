"""The key and certificate with which a deployment seals its reports."""

import os
import secrets
import shutil
import tempfile
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.x509.oid import NameOID

from tco.problems import BadInput

# A seal carries no trusted timestamp, so it verifies only while the certificate is valid.
VALIDITY = timedelta(days=30 * 365)


@dataclass(frozen=True)
class Identity:
    key_path: Path
    certificate_path: Path


def identity_paths(data_dir: Path) -> Identity:
    """Where the identity is kept. Makes nothing."""
    folder = data_dir / "signing"
    return Identity(folder / "key.pem", folder / "certificate.pem")


def deployment_identity(data_dir: Path) -> Identity:
    """This deployment's identity, made on first use."""
    identity = identity_paths(data_dir)
    folder = identity.key_path.parent
    if not (folder.is_dir() and any(folder.iterdir())):
        _create(identity)
    for path in (identity.key_path, identity.certificate_path):
        if not path.is_file():
            raise BadInput(
                str(path),
                f"Missing. Restore it from a backup, or move {folder} away to start a new identity. "
                "Earlier reports verify only against the earlier certificate.",
            )
    return identity


def _create(identity: Identity) -> None:
    """Builds the pair in a private folder and renames it, so racing processes agree on one pair."""
    folder = identity.key_path.parent
    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = Path(tempfile.mkdtemp(prefix=".signing-", dir=folder.parent))
    try:
        key = rsa.generate_private_key(public_exponent=65537, key_size=3072)
        pem = serialization.Encoding.PEM
        secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
        _write(draft / identity.key_path.name, secret, 0o600)
        _write(draft / identity.certificate_path.name, _certificate(key).public_bytes(pem), 0o644)
        try:
            draft.rename(folder)
        except OSError:
            if not identity.key_path.exists():
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _write(path: Path, content: bytes, mode: int) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _certificate(key: rsa.RSAPrivateKey) -> x509.Certificate:
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"Quotient deployment {secrets.token_hex(4)}")])
    usage = x509.KeyUsage(
        digital_signature=True,
        content_commitment=True,
        key_encipherment=False,
        data_encipherment=False,
        key_agreement=False,
        key_cert_sign=False,
        crl_sign=False,
        encipher_only=False,
        decipher_only=False,
    )
    now = datetime.now(UTC)
    return (
        x509.CertificateBuilder()
        .subject_name(name)
        .issuer_name(name)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(now - timedelta(days=1))  # A reader's clock may be behind ours.
        .not_valid_after(now + VALIDITY)
        .add_extension(usage, critical=True)
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key.public_key()), critical=False)
        .sign(key, hashes.SHA256())
    )
