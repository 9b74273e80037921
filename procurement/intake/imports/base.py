"""What a subject gives the import page. `procurement.front.wiring` lists the importers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.http import HttpResponse
from django.shortcuts import resolve_url

from core.forms.schema import Layout
from core.models import User
from formats.finding import Found
from formats.source import Source
from procurement.models.imports import ImportItem
from procurement.web.pages import layout_for
from procurement.web.visits import Visit
from tco.problems import BadInput
from tco.records import Record

PREVIEW_ROWS = 50


@dataclass(frozen=True, kw_only=True)
class Staged:
    """What is kept of a file once it is read. The original is then deleted."""

    summary: str
    """One sentence for the list of things found."""
    data: Any
    """JSON for `apply`, which finds it as `item.data`. It may be large."""
    kept: bytes | None = None
    """Becomes `item.file`. The original only where its format cannot hold prompts, replies or keys."""
    facts: Sequence[tuple[str, str]] = ()
    columns: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    """The preview, as text. The first `PREVIEW_ROWS` are shown."""
    hints: dict[str, Any] = field(default_factory=dict)
    """Small JSON that is read without loading `data`, as `item.hints`."""


class Applied:
    def __init__(self, message: str, made: Any) -> None:
        """`made` is a row that has a page, or an address."""
        self.message, self.url = message, resolve_url(made)


class Importer(ABC):
    kind: ClassVar[str]
    """The `Reading.kind` that it takes."""
    noun: ClassVar[str]
    questions: ClassVar[type[Record]]
    """What the file may not state. It gives the preview's form and the API's body."""
    intro: ClassVar[str] = ""
    """Shown above the questions."""
    joins_loose_files: ClassVar[bool] = False
    """Whether files chosen together are one thing even when they come in no folder."""

    @abstractmethod
    def stage(self, found: Found) -> Staged:
        """Runs in the job and writes nothing. May raise `BadInput`."""

    def rescue(self, source: Source, why: BadInput) -> tuple[Found, Staged] | None:
        """For a file that no reader could read, if a person could still make something of it."""
        return None

    @abstractmethod
    def apply(self, actor: User, item: ImportItem, answers: dict[str, Any]) -> Applied:
        """Runs with `item.rfp` locked, for an editor, on answers that `questions` accepts."""

    def proposed(self, item: ImportItem) -> dict[str, Any]:
        """The answers that the form opens with."""
        return {}

    def check_typed(self, item: ImportItem, answers: dict[str, Any]) -> None:
        """Raises `BadInput` for an answer that a person must give and a program may leave out."""
        return

    def layout(self, item: ImportItem) -> Layout:
        return layout_for(item.rfp)

    def page(self, visit: Visit, item: ImportItem) -> HttpResponse | None:
        """A preview of its own for an editor, in place of the common one. It ends by calling `apply_item`."""
        return None


IMPORTERS: dict[str, Importer] = {}
"""By kind of reading."""
