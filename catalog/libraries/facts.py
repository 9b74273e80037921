"""The part of this subject that a case needs. `shipped_libraries` uses no database."""

from collections.abc import Callable, Sequence
from functools import cache

from catalog.builtin import seed
from tco.case import Case
from tco.case.software import Library, SoftwareFacts
from tco.software.ratings import Index


@cache
def shipped_libraries() -> tuple[Library, ...]:
    return tuple(map(Library.load, seed("libraries.yaml")))


def current_libraries() -> tuple[Library, ...]:
    """The deployment's own come first, so that they win where two list one package."""
    from catalog.libraries.models import EditedLibrary  # Django loads only for the web app.

    own = {row.key: Library.load(row.spec) for row in EditedLibrary.objects.filter(spec__isnull=False)}
    return (*own.values(), *(library for library in shipped_libraries() if library.id not in own))


def needed(case: Case, read: Callable[[], Sequence[Library]]) -> SoftwareFacts:
    """Only those that it uses, so that an edit to another library doesn't put a result out of date."""
    listed = [each for work in case.workloads if work.software for each in work.software.dependencies]
    libraries = read() if listed else ()
    used = {library.id for library in map(Index(libraries).find, listed) if library}
    found = tuple(library for library in libraries if library.id in used)
    return SoftwareFacts(libraries=found) if found else SoftwareFacts()
