"""Check the seal on a PDF, and read what it protects."""

import hashlib
import logging
import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from io import BytesIO
from pathlib import Path
from typing import TypeVar

from asn1crypto import cms, core, x509
from pyhanko.keys import load_certs_from_pemder_data
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.validation import validate_pdf_signature
from pyhanko.sign.validation.pdf_embedded import EmbeddedPdfSignature
from pyhanko.sign.validation.settings import KeyUsageConstraints
from pyhanko.sign.validation.status import SignatureCoverageLevel
from pyhanko_certvalidator import ValidationContext

from tco.problems import BadInput
from tco.words import say

# These libraries log a traceback for every seal they reject. We give the reason ourselves.
for _library in ("pyhanko", "pyhanko_certvalidator"):
    logging.getLogger(_library).setLevel(logging.CRITICAL)

_ALTERED = say("The file was changed after it was sealed.")
T = TypeVar("T")


class BrokenSeal(Exception):
    """The file can't be relied on. The message says why."""


class ForeignFile(BrokenSeal):
    """Nothing shows a change, but nothing ties the file to a trusted key either."""


@dataclass(frozen=True)
class Seal:
    signer: str
    certificate_sha256: str
    sealed_at: datetime | None
    """By the sealing machine's own clock."""
    file_sha256: str
    timestamped_at: datetime | None = None
    timestamp_authority: str | None = None
    timestamp_trusted: bool = False
    """Anyone can add a timestamp of their own, so only a trusted authority's proves a time."""


def in_own_thread(work: Callable[[], T]) -> T:
    """pyHanko calls `asyncio.run`, which fails in a thread that already runs an event loop."""
    with ThreadPoolExecutor(max_workers=1) as pool:
        return pool.submit(work).result()


def read_certificates(path: Path) -> list[x509.Certificate]:
    content = path.read_bytes()
    try:
        certificates = list(load_certs_from_pemder_data(content))
        if certificates and all(certificate.native for certificate in certificates):
            return certificates
    except (ValueError, TypeError, KeyError):
        pass
    raise BadInput(str(path), say("Not a certificate. Give the issuing deployment's certificate.pem."))


def check_seal(
    pdf: bytes, trusted: list[x509.Certificate], authorities: Sequence[x509.Certificate] = ()
) -> Seal:
    """Raises `BrokenSeal` unless one intact seal covers the whole file and chains to `trusted`."""
    if not pdf.startswith(b"%PDF-"):
        raise ForeignFile(say("This is not a PDF file."))
    try:
        return in_own_thread(lambda: _check(pdf, trusted, authorities))
    except BrokenSeal:
        raise
    except Exception:  # A damaged file can fail anywhere in the PDF and ASN.1 parsers.
        raise BrokenSeal(say("The file is damaged, cut off or was changed after it was sealed.")) from None


def _check(pdf: bytes, trusted: list[x509.Certificate], authorities: Sequence[x509.Certificate]) -> Seal:
    signatures = PdfFileReader(BytesIO(pdf)).embedded_signatures
    if not signatures:
        raise ForeignFile(say("The file has no seal."))
    signature = signatures[0]
    # As of the day it was sealed, so that a report outlives its certificate.
    moment = signature.self_reported_timestamp
    status = validate_pdf_signature(
        signature,
        ValidationContext(trust_roots=trusted, allow_fetching=False, moment=moment),
        ValidationContext(trust_roots=list(authorities), allow_fetching=False, moment=moment),
        key_usage_settings=KeyUsageConstraints(key_usage=set()),
        skip_diff=True,
    )
    stamp = status.timestamp_validity
    if not (status.intact and status.valid) or (stamp and not (stamp.intact and stamp.valid)):
        raise BrokenSeal(_ALTERED)
    # pyHanko's own verdict tolerates trailing bytes and some appended changes.
    if status.coverage != SignatureCoverageLevel.ENTIRE_FILE:
        raise BrokenSeal(
            say("The seal doesn't cover the whole file: something was added after it was sealed.")
        )
    if not _container_is_untouched(pdf, signature):
        raise BrokenSeal(_ALTERED)
    signer = signature.signer_cert
    if not status.trusted:
        raise ForeignFile(
            say(
                "The seal of {0} doesn't chain to the trusted certificate. If another deployment made "
                "this report, get its certificate and pass it with --trust.",
                repr(signer.subject.human_friendly),
            )
        )
    return Seal(
        signer=_name(signer),
        certificate_sha256=signer.sha256.hex(),
        sealed_at=status.signer_reported_dt,
        file_sha256=hashlib.sha256(pdf).hexdigest(),
        timestamped_at=stamp.timestamp if stamp else None,
        timestamp_authority=_name(stamp.signing_cert) if stamp else None,
        timestamp_trusted=bool(stamp and stamp.trusted),
    )


def _name(certificate: x509.Certificate) -> str:
    return str(certificate.subject.native.get("common_name", certificate.subject.human_friendly))


def _container_is_untouched(pdf: bytes, signature: EmbeddedPdfSignature) -> bool:
    """A signature can't cover its own bytes, so hold them and their padding to the form we write."""
    _, start, end, _ = signature.byte_range
    if not re.fullmatch(rb"<[0-9A-F]+>", pdf[start:end]):
        return False
    content = bytes.fromhex(pdf[start + 1 : end - 1].decode())
    signed, signer, certificate = signature.signed_data, signature.signer_info, signature.signer_cert
    digest = signer["digest_algorithm"]
    # Others encoded a timestamp and an issuer's certificate, and encoding those afresh could change them.
    borrowed = bool(signer["unsigned_attrs"].native) or len(signed["certificates"]) > 1
    return (
        not any(content[len(core.load(content).dump()) :])
        and (borrowed or content.startswith(_envelope(signature)))
        and signed["version"].native == signer["version"].native == "v1"
        and [algorithm.dump() for algorithm in signed["digest_algorithms"]] == [digest.dump()]
        and signed["encap_content_info"].native == {"content_type": "data", "content": None}
        and signer["sid"].chosen["issuer"].dump() == certificate.issuer.dump()
        and signer["signature_algorithm"]["algorithm"].native.startswith(digest["algorithm"].native)
    )


def _envelope(signature: EmbeddedPdfSignature) -> bytes:
    """The signature encoded afresh from its meaning, which leaves no room for a stray byte."""
    content = cms.ContentInfo(
        {"content_type": "signed_data", "content": signature.signed_data.untag().copy()}
    )
    encoded: bytes = content.dump(force=True)
    return encoded


def attachment(pdf: bytes, name: str) -> bytes | None:
    """A file embedded in a PDF whose seal has been checked."""
    root = PdfFileReader(BytesIO(pdf)).root
    for reference in root["/AF"] if "/AF" in root else ():  # noqa: SIM401 (`get` leaves it unresolved)
        embedded = reference.get_object()
        if embedded.get("/UF") == name:
            return bytes(embedded["/EF"]["/F"].data)
    return None
