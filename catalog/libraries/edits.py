"""A deployment's own library ratings."""

from django.db import transaction

from catalog.access import LIBRARIES
from catalog.current import named_or_404
from catalog.libraries.facts import current_libraries, shipped_libraries
from catalog.libraries.models import EditedLibrary
from core import audit
from core.forms.form import Stale
from core.models import User
from tco.case.software import Library
from tco.problems import BadInput
from tco.words import say


def library_or_404(key: str) -> Library:
    return named_or_404(current_libraries(), key)


def version_of(key: str) -> int:
    return EditedLibrary.objects.filter(key=key).values_list("version", flat=True).first() or 0


def edited_keys() -> set[str]:
    return set(EditedLibrary.objects.filter(spec__isnull=False).values_list("key", flat=True))


@transaction.atomic
def save_library(actor: User, data: object, key: str | None = None, version: int | None = None) -> Library:
    """Adds a library, or with `key` changes that one."""
    LIBRARIES.require(actor)
    library = Library.load(data)
    if key not in (None, library.id):
        raise BadInput("id", say("A library keeps its short name. Write {0}.", key))
    row, _ = EditedLibrary.objects.select_for_update().get_or_create(key=library.id)
    others = {other.id: other for other in current_libraries()}
    before = others.pop(library.id, None)
    if before and key is None:
        raise BadInput("id", say("There is already a library called {0}. Edit that one.", library.id))
    if before and version not in (None, row.version):
        raise Stale(before.dump(), row.version)
    for other in others.values():
        both = set(other.packages) & set(library.packages)
        if both and other.from_version == library.from_version:
            cause = say("{0} is already under {1}. Edit that library instead.", min(both), other.id)
            raise BadInput("packages", cause)
    if library != before:
        # One set back to the shipped ratings follows later releases again.
        row.spec, row.version = None if library in shipped_libraries() else library.dump(), row.version + 1
        row.save()
        audit.record(actor, "library.saved", "catalog", row, before and before.dump(), library.dump())
    return library


@transaction.atomic
def discard_edit(actor: User, key: str) -> None:
    """A shipped library gets its ratings back, and an added one goes. Evaluations keep their own copy."""
    LIBRARIES.require(actor)
    row = EditedLibrary.objects.select_for_update().filter(key=library_or_404(key).id).first()
    if row is None or row.spec is None:
        raise BadInput("", say("This library is as it was shipped, so there is no edit to discard."))
    audit.record(actor, "library.discarded", "catalog", row, before=row.spec)
    row.spec, row.version = None, row.version + 1
    row.save()
