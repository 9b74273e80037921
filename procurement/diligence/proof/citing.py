"""The documents that a form cites as evidence, ticked beside its fields."""

from collections.abc import Mapping
from typing import Any

from procurement.diligence.proof.service import files_of
from procurement.web.visits import Visit
from tco.words import say


class Citing:
    def __init__(self, visit: Visit, stored: Mapping[str, Any]) -> None:
        self._visit = visit
        self._names = {sha256: file.name for sha256, file in files_of(visit.offer).items()}
        self._ticked = [file["sha256"] for file in stored.get("files", [])]
        if visit.posting:
            self._ticked = [each for each in visit.request.POST.getlist("documents") if each in self._names]

    def files(self) -> dict[str, Any]:
        """As the record holds them."""
        cited = [{"name": self._names[sha256], "sha256": sha256} for sha256 in self._ticked]
        return {"files": cited} if cited else {}

    def shown(self) -> dict[str, Any]:
        """For a form that is drawn, and so has not been saved."""
        if self._visit.request.FILES:
            self._visit.warn(say("The files were not attached. Choose them again before you save."))
        return {"documents": self._names.items(), "ticked": self._ticked}
