from typing import cast

from django.urls import path
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalog.export import edits
from catalog.export.models import RuleVersion, current_pack
from core.models import User
from tco.case.export_rules import RulePack
from tco.export.questions import answers

MAX_QUESTIONS = 200
_OBJECT = OpenApiTypes.OBJECT
_LIST = {"type": "array", "items": {"type": "object"}}


class Rules(APIView):
    @extend_schema(responses=_OBJECT)
    def get(self, request: Request) -> Response:
        """The rule pack, with the entries of every date."""
        return Response(current_pack().dump())

    @extend_schema(request=_OBJECT, responses=_OBJECT)
    def post(self, request: Request) -> Response:
        """A rule pack. Each entry is added, or replaces the one with its `id`."""
        actor = cast(User, request.user)
        edits.require_editor(actor)
        return Response({"changed": edits.apply_pack(actor, RulePack.load(request.data))})


class RuleVersionSerializer(serializers.ModelSerializer[RuleVersion]):
    author = serializers.CharField()

    class Meta:
        model = RuleVersion
        fields = ("kind", "key", "number", "spec", "author", "created_at")


class History(generics.ListAPIView[RuleVersion]):
    queryset = RuleVersion.objects.select_related("author").order_by("-id")
    serializer_class = RuleVersionSerializer


class Check(APIView):
    @extend_schema(request={"application/json": _LIST}, responses={200: _LIST})
    def post(self, request: Request) -> Response:
        """As `quotient export-check`, by this deployment's rules."""
        return Response(answers(current_pack(), request.data, timezone.localdate(), MAX_QUESTIONS))


urlpatterns = [
    path("export-rules/", Rules.as_view(), name="api-export-rules"),
    path("export-rules/history/", History.as_view(), name="api-export-history"),
    path("export-check/", Check.as_view(), name="api-export-check"),
]
