"""The documents that a form cites as evidence, ticked beside its fields."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.http import HttpRequest

from procurement.diligence.proof.evidence import files_of
from procurement.models import Offer
from tco.words import say


class Citing:
    def __init__(self, request: HttpRequest, offer: Offer, stored: Mapping[str, Any]) -> None:
        self._request, self._names = request, {file.sha256: file.name for file in files_of(offer)}
        self._ticked = [file["sha256"] for file in stored.get("files", [])]
        if request.method == "POST":
            self._ticked = [sha256 for sha256 in request.POST.getlist("documents") if sha256 in self._names]

    def files(self) -> dict[str, Any]:
        """As the record holds them."""
        cited = [{"name": self._names[sha256], "sha256": sha256} for sha256 in self._ticked]
        return {"files": cited} if cited else {}

    def shown(self) -> dict[str, Any]:
        """For a form that is drawn, and so has not been saved."""
        if self._request.FILES:
            messages.warning(
                self._request, say("The files were not attached. Choose them again before you save.")
            )
        return {"documents": self._names.items(), "ticked": self._ticked}
