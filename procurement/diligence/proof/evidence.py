"""The files that an offer's checks can point at: its documents. A typed hash opens no other file."""

from django.http import Http404

from core.models import StoredFile
from procurement.models import Offer


def files_of(offer: Offer) -> list[StoredFile]:
    return [document.file for document in offer.documents.select_related("file")]


def file_or_404(offer: Offer, sha256: str) -> StoredFile:
    for file in files_of(offer):
        if file.sha256 == sha256:
            return file
    raise Http404
