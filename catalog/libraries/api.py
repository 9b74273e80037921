from catalog.access import LIBRARIES
from catalog.libraries import edits
from catalog.libraries.facts import current_libraries
from catalog.libraries.models import EditedLibrary
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Meta, Page, describe, shape
from tco.case.software import Library

LibraryShown = shape("LibraryShown", Library, meta=Meta)


class _LibraryEndpoint(Endpoint):
    def shown(self, *libraries: Library) -> list[Json]:
        versions = dict(EditedLibrary.objects.values_list("key", "version"))
        return [
            each.dump()
            | {"meta": {"url": self.link("api-library", each.id), "version": versions.get(each.id, 0)}}
            for each in libraries
        ]


class Libraries(_LibraryEndpoint, at="libraries/", name="api-libraries"):
    @describe(Page(LibraryShown))
    def get(self) -> object:
        return self.shown(*current_libraries())

    @describe(LibraryShown, 201, takes=Library)
    def post(self) -> Json:
        return self.shown(edits.save_library(LIBRARIES.require(self.actor), self.body()))[0]


class LibraryDetail(_LibraryEndpoint, at="libraries/<str:key>/", name="api-library"):
    @describe(LibraryShown)
    def get(self, key: str) -> Json:
        return self.shown(edits.library_or_404(key))[0]

    @describe(LibraryShown, takes=Library)
    def put(self, key: str) -> Json:
        actor = LIBRARIES.require(self.request.user)
        saved = edits.save_library(actor, self.body(), edits.library_or_404(key).id, self.expected())
        return self.shown(saved)[0]

    @describe()
    def delete(self, key: str) -> None:
        """Discards this deployment's ratings. A shipped library gets its own back."""
        edits.discard_edit(LIBRARIES.require(self.request.user), key)
