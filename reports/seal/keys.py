"""The key and certificate with which a deployment seals its reports."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.hazmat.primitives.asymmetric.types import PrivateKeyTypes
from cryptography.x509.oid import NameOID

from core.whole_files import write
from tco.problems import BadInput
from tco.words import say

VALIDITY = timedelta(days=30 * 365)
PEM = serialization.Encoding.PEM


class Identity:
    """Where a deployment's is kept. This makes nothing."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "signing"
        self.key_path = self.folder / "key.pem"
        self.certificate_path = self.folder / "certificate.pem"
        # The certificate's issuers travel in each seal, and are never trusted by themselves.
        self.chain_path = self.folder / "chain.pem"
        self.earlier_folder = self.folder / "earlier"
        self.timestamp_url_path = self.folder / "timestamp-url.txt"
        self.timestamp_certificate_path = self.folder / "timestamp-authority.pem"

    def timestamp_url(self) -> str:
        path = self.timestamp_url_path
        return path.read_text(encoding="utf-8").strip() if path.exists() else ""

    def authority(self) -> Path | None:
        return self.timestamp_certificate_path if self.timestamp_certificate_path.exists() else None

    def certificate_paths(self) -> list[Path]:
        """Today's first, then those that sealed earlier reports."""
        return [self.certificate_path, *sorted(self.earlier_folder.glob("*.pem"))]


def deployment_identity(data_dir: Path) -> Identity:
    """This deployment's identity, made on first use."""
    identity = Identity(data_dir)
    folder = identity.folder
    if not (folder.is_dir() and any(folder.iterdir())):
        _create(identity)
    for path in (identity.key_path, identity.certificate_path):
        if not path.is_file():
            message = say(
                "Missing. Restore it from a backup, or move {0} away to start a new identity. "
                "Earlier reports verify only against the earlier certificate.",
                folder,
            )
            raise BadInput(str(path), message)
    return identity


def _create(identity: Identity) -> None:
    """Builds the pair in a private folder and renames it, so racing processes agree on one pair."""
    folder = identity.folder
    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = Path(tempfile.mkdtemp(prefix=".signing-", dir=folder.parent))
    try:
        key, certificate = new_pair()
        write(draft / identity.key_path.name, key_pem(key), 0o600)
        write_certificates(draft / identity.certificate_path.name, certificate)
        try:
            draft.rename(folder)
        except OSError:
            if not identity.key_path.exists():
                raise
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def new_pair() -> tuple[rsa.RSAPrivateKey, x509.Certificate]:
    key = rsa.generate_private_key(public_exponent=65537, key_size=3072)
    return key, _certificate(key)


def key_pem(key: PrivateKeyTypes) -> bytes:
    return key.private_bytes(PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())


def write_certificates(path: Path, *certificates: x509.Certificate) -> None:
    write(path, b"".join(each.public_bytes(PEM) for each in certificates), 0o644)


def check_pair(key: PrivateKeyTypes, certificate: x509.Certificate, place: str) -> None:
    """Refuses a key and certificate that can't make a good seal today."""
    for fault in _faults(key, certificate):
        raise BadInput(place, fault)


def _faults(key: PrivateKeyTypes, certificate: x509.Certificate) -> Iterator[str]:
    now, first, last = datetime.now(UTC), certificate.not_valid_before_utc, certificate.not_valid_after_utc
    if key.public_key() != certificate.public_key():
        yield say("The signing key does not belong to the certificate. Install a matching pair.")
    if last < now:
        yield say("The signing certificate expired on {0}. Install a current one.", last.date())
    if first > now:
        yield say("The signing certificate is not valid until {0} UTC.", f"{first:%Y-%m-%d %H:%M}")
    if not (
        (isinstance(key, rsa.RSAPrivateKey) and key.key_size >= 2048)
        or (isinstance(key, ec.EllipticCurvePrivateKey) and key.key_size >= 256)
    ):
        yield say("Use an RSA key of 2048 bits or more, or an elliptic-curve key of 256 or more.")
    for usage in (extension.value for extension in certificate.extensions):
        if isinstance(usage, x509.KeyUsage) and not (usage.digital_signature or usage.content_commitment):
            yield say("The certificate's key usage does not allow signing.")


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
