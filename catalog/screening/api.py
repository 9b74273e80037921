from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from catalog.access import SCREENING
from catalog.screening import lists
from catalog.screening.models import PartyList
from core.api import jobs
from core.api.endpoint import Endpoint
from core.api.shapes import Page, describe
from core.models import Job, User
from formats.source import check_size


class PartyListSerializer(serializers.ModelSerializer[PartyList]):
    date = serializers.DateField(source="dated")
    withdrawn = serializers.BooleanField()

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


class PartyLists(Endpoint):
    parser_classes = (MultiPartParser,)

    @describe(Page(PartyListSerializer))
    def get(self, request: Request) -> Response:
        """Last loaded first. The newest by date of each family is in force, unless it is withdrawn."""
        return self.page(PartyList.objects.all(), lambda row: PartyListSerializer(row).data)

    @describe(jobs.JobShown, 202, form=PartyListUploadSerializer)
    def post(self, request: Request) -> Response:
        """Load a list in a job. Legal only."""
        actor, body = SCREENING.require(self.actor), PartyListUploadSerializer(data=request.data)
        body.is_valid(raise_exception=True)
        return jobs.accepted(self, body.start(actor))


class Corrections(Endpoint):
    @describe(PartyListSerializer, 201, takes=lists.Correcting)
    def post(self, request: Request, pk: int) -> Response:
        """Redate, withdraw or restore a load. Legal only."""
        actor, edition = SCREENING.require(self.actor), get_object_or_404(PartyList, pk=pk)
        data = {"date": edition.dated, "withdrawn": edition.withdrawn} | self.body()
        return Response(PartyListSerializer(lists.correct(actor, edition, data)).data, 201)


class NameSearch(Endpoint):
    @describe(jobs.JobShown, 202, takes=NamesSerializer)
    def post(self, request: Request) -> Response:
        """Screen names in a job, whose `result` has the matches. Legal only. Ownership is not checked."""
        return jobs.accepted(
            self, lists.search(SCREENING.require(self.actor), self.valid(NamesSerializer)["names"])
        )


urlpatterns = [
    path("screening/lists/", PartyLists.as_view(), name="api-screening-lists"),
    path("screening/loads/<int:pk>/corrections/", Corrections.as_view(), name="api-screening-corrections"),
    path("screening/searches/", NameSearch.as_view(), name="api-screening-searches"),
]
