"""Keeps the machines that share a bucket on one signing key.

A machine without a key makes its own, and would then seal reports that the others call forged.
"""

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from quotient.environment import uses_bucket
from reports.seal.keys import Identity, deployment_identity
from tco.problems import BadInput

PUBLISHED = "signing-certificate.pem"


def prepare_signing_key() -> None:
    if uses_bucket():
        _require_the_published_key()
    identity = deployment_identity(settings.DATA_DIR)
    if uses_bucket():
        default_storage.save(PUBLISHED, ContentFile(identity.certificate_path.read_bytes()))


def _require_the_published_key() -> None:
    """It may be among this machine's earlier ones: then the key has been renewed here."""
    try:
        with default_storage.open(PUBLISHED) as file:
            published = file.read()
    except FileNotFoundError:
        return
    identity = Identity(settings.DATA_DIR)
    if not any(path.exists() and path.read_bytes() == published for path in identity.certificate_paths()):
        raise BadInput(
            str(identity.folder),
            "This isn't the signing key that the bucket's other machines use. "
            "Copy `signing` and `secret-key` from the data folder of one of them.",
        )
