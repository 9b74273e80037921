"""Seal a PDF (PAdES)."""

from io import BytesIO

from asn1crypto import keys, pem
from cryptography import x509
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from pyhanko.keys import load_certs_from_pemder_data
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import fields, signers
from pyhanko_certvalidator.registry import SimpleCertificateStore

from reports.seal.checking import BrokenSeal, check_seal, in_own_thread, read_certificates
from reports.seal.keys import Identity, check_pair, key_pem
from reports.seal.timestamps import Stamper
from tco.problems import BadInput
from tco.words import say


def seal(pdf: bytes, identity: Identity, *, reason: str) -> bytes:
    """Gives a file whose seal has been checked, or none."""
    metadata = signers.PdfSignatureMetadata(
        field_name="Seal",
        reason=reason,
        md_algorithm="sha256",
        subfilter=fields.SigSeedSubFilter.PADES,
        certify=True,
        docmdp_permissions=fields.MDPPerm.NO_CHANGES,
    )
    writer, sealed = IncrementalPdfFileWriter(BytesIO(pdf)), BytesIO()
    signer, url, authority = _signer(identity), identity.timestamp_url(), identity.authority()
    stamper = Stamper(url) if url else None
    in_own_thread(lambda: signers.sign_pdf(writer, metadata, signer, timestamper=stamper, output=sealed))
    authorities = read_certificates(authority) if authority else []
    try:
        made = check_seal(sealed.getvalue(), [signer.signing_cert], authorities)
    except BrokenSeal:
        message = say("The new seal does not verify. Check the signing key and timestamp server.")
        raise BadInput(str(identity.folder), message) from None
    if url and authority and not made.timestamp_trusted:
        message = say("The timestamp does not come from this authority. Nothing was sealed.")
        raise BadInput(str(authority), message)
    return sealed.getvalue()


def _signer(identity: Identity) -> signers.SimpleSigner:
    secret, public = identity.key_path.read_bytes(), identity.certificate_path.read_bytes()
    issuers = identity.chain_path.read_bytes() if identity.chain_path.exists() else b""
    try:
        # Validating an RSA key is slow, and pyHanko does it before it signs.
        own = load_pem_private_key(secret, None, unsafe_skip_rsa_key_validation=True)
        pair = own, x509.load_pem_x509_certificate(public)
        key = keys.PrivateKeyInfo.load(pem.unarmor(key_pem(own))[2])
        certificate, *chain = load_certs_from_pemder_data(public + issuers)
    except (ValueError, TypeError):
        message = say("The signing key or certificate is damaged. Restore both from a backup.")
        raise BadInput(str(identity.folder), message) from None
    check_pair(*pair, str(identity.folder))
    store = SimpleCertificateStore.from_certs(chain)  # type: ignore[no-untyped-call]
    return signers.SimpleSigner(certificate, key, store)
