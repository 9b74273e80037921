"""The files that an offer's checks can point at."""

from django.http import Http404

from core import files
from core.models import StoredFile, User
from procurement.models import Offer
from procurement.proof.models import ProofUpload
from tco.problems import BadInput


def files_of(offer: Offer) -> list[StoredFile]:
    return [upload.file for upload in ProofUpload.objects.filter(offer=offer).select_related("file")]


def file_or_404(offer: Offer, sha256: str) -> StoredFile:
    for file in files_of(offer):
        if file.sha256 == sha256:
            return file
    raise Http404


def keep(actor: User, offer: Offer, name: str, content: bytes) -> StoredFile:
    """For a service that has checked the actor, and that audits the revision which names the file."""
    if not content:
        raise BadInput("files", f"{name} is empty. Choose the file again.")
    file = files.store(name, content)
    ProofUpload.objects.get_or_create(offer=offer, file=file)
    return file
