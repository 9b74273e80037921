from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalog.libraries import edits
from catalog.libraries.facts import current_libraries

_OBJECT = OpenApiTypes.OBJECT


class Libraries(APIView):
    @extend_schema(operation_id="libraries_list", responses=_OBJECT)
    def get(self, request: Request) -> Response:
        return Response({"results": [library.dump() for library in current_libraries()]})

    @extend_schema(request=_OBJECT, responses={201: _OBJECT})
    def post(self, request: Request) -> Response:
        return Response(edits.save_library(edits.require_editor(request.user), request.data).dump(), 201)


class LibraryDetail(APIView):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request, key: str) -> Response:
        return Response(edits.library_or_404(key).dump())

    @extend_schema(request=_OBJECT, responses=_OBJECT)
    def put(self, request: Request, key: str) -> Response:
        actor = edits.require_editor(request.user)
        return Response(edits.save_library(actor, request.data, edits.library_or_404(key).id).dump())

    @extend_schema(responses={204: None})
    def delete(self, request: Request, key: str) -> Response:
        """Discards this deployment's ratings. A shipped library gets its own back."""
        edits.discard_edit(edits.require_editor(request.user), key)
        return Response(status=204)


urlpatterns = [
    path("libraries/", Libraries.as_view(), name="api-libraries"),
    path("libraries/<str:key>/", LibraryDetail.as_view(), name="api-library"),
]
