"""Seal a PDF (PAdES)."""

from io import BytesIO

from pyhanko.keys import load_certs_from_pemder_data, load_private_key_from_pemder
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import fields, signers
from pyhanko_certvalidator.registry import SimpleCertificateStore

from reports.seal.keys import Identity
from reports.seal.threads import in_own_thread
from tco.problems import BadInput


def seal(pdf: bytes, identity: Identity, *, reason: str) -> bytes:
    metadata = signers.PdfSignatureMetadata(
        field_name="Seal",
        reason=reason,
        md_algorithm="sha256",
        subfilter=fields.SigSeedSubFilter.PADES,
        certify=True,
        docmdp_permissions=fields.MDPPerm.NO_CHANGES,
    )
    writer, sealed = IncrementalPdfFileWriter(BytesIO(pdf)), BytesIO()
    in_own_thread(lambda: signers.sign_pdf(writer, metadata, _signer(identity), output=sealed))
    return sealed.getvalue()


def _signer(identity: Identity) -> signers.SimpleSigner:
    try:
        key = load_private_key_from_pemder(identity.key_path, passphrase=None)
        certificate, *chain = load_certs_from_pemder_data(identity.certificate_path.read_bytes())
    except (ValueError, TypeError):
        message = "The signing key or certificate is damaged. Restore both from a backup."
        raise BadInput(str(identity.key_path.parent), message) from None
    store = SimpleCertificateStore.from_certs(chain)  # type: ignore[no-untyped-call]
    return signers.SimpleSigner(certificate, key, store)
