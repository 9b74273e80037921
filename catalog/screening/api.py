from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalog.screening import lists
from catalog.screening.models import PartyList
from core.models import Job, User
from formats.source import check_size


class PartyListSerializer(serializers.ModelSerializer[PartyList]):
    class Meta:
        model = PartyList
        exclude = ("content",)


class PartyListUploadSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True))
    date = serializers.DateField(default=None, allow_null=True, help_text="The file's own, or else today.")
    shorter = serializers.BooleanField(default=False, help_text="Accept one much shorter than the last.")

    def start(self, actor: User) -> Job:
        chosen, data = self.validated_data["files"], self.validated_data
        check_size("files", sum(file.size for file in chosen))
        return lists.upload(
            actor, [(file.name, file.read()) for file in chosen], data["date"], data["shorter"]
        )


class NamesSerializer(serializers.Serializer[Any]):
    names = serializers.ListField(child=serializers.CharField())


class ScreeningJobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ("id", "state", "error", "result")


def legal_user(request: Request) -> User:
    assert isinstance(request.user, User)
    lists.require_legal(request.user)
    return request.user


class PartyLists(generics.ListAPIView[PartyList]):
    """Newest first. The first of each family is in force."""

    queryset = PartyList.objects.all()
    serializer_class = PartyListSerializer
    parser_classes = (MultiPartParser,)

    @extend_schema(request=PartyListUploadSerializer, responses={202: ScreeningJobSerializer})
    def post(self, request: Request) -> Response:
        """Load a list in a job. Legal only."""
        actor, body = legal_user(request), PartyListUploadSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        return Response(ScreeningJobSerializer(body.start(actor)).data, 202)


class NameSearch(APIView):
    @extend_schema(request=NamesSerializer, responses={202: ScreeningJobSerializer})
    def post(self, request: Request) -> Response:
        """Screen names in a job. Legal only. Ownership is not checked."""
        actor, body = legal_user(request), NamesSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        return Response(ScreeningJobSerializer(lists.search(actor, body.validated_data["names"])).data, 202)


class ScreeningJob(APIView):
    @extend_schema(responses=ScreeningJobSerializer)
    def get(self, request: Request, job: int) -> Response:
        own = Job.objects.filter(subject__in=[lists.LOADING, lists.searches_of(legal_user(request))])
        return Response(ScreeningJobSerializer(get_object_or_404(own, pk=job)).data)


urlpatterns = [
    path("screening/lists/", PartyLists.as_view(), name="api-screening-lists"),
    path("screening/searches/", NameSearch.as_view(), name="api-screening-searches"),
    path("screening/jobs/<int:job>/", ScreeningJob.as_view(), name="api-screening-job"),
]
