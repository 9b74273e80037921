from datetime import date, datetime

from django.shortcuts import get_object_or_404
from rest_framework.parsers import MultiPartParser

from catalog.access import SCREENING
from catalog.screening import lists
from catalog.screening.models import PartyList
from core.api import jobs
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Page, describe, shape, shown
from core.forms.kinds import Printable
from tco.records import Entered

ListShown = shape(
    "PartyList",
    **dict.fromkeys(("id", "entries", "aliases"), int),
    **dict.fromkeys(("family", "origin", "sha256"), str),
    date=date,
    withdrawn=bool,
    sources=dict[str, int],
    warnings=list[str],
    added_at=datetime,
    added_by=int | None,
)
Names = shape("Names", Entered, names=list[Printable])


def _show(row: PartyList) -> Json:
    return shown(ListShown, row, date=row.dated, added_by=row.added_by_id)


class PartyLists(Endpoint, at="screening/lists/", name="api-screening-lists"):
    parser_classes = (MultiPartParser,)

    @describe(Page(ListShown))
    def get(self) -> Json:
        """Last loaded first. The newest by date of each family is in force, unless it is withdrawn."""
        return self.page(PartyList.objects.all(), _show)

    @describe(jobs.JobShown, 202, form=lists.Upload)
    def post(self) -> Json:
        """Load a list in a job. Legal only."""
        return jobs.accepted(self, lists.upload_form(SCREENING.require(self.actor), self.read(lists.Upload)))


class Corrections(Endpoint, at="screening/loads/<int:pk>/corrections/", name="api-screening-corrections"):
    @describe(ListShown, 201, takes=lists.Correcting)
    def post(self, pk: int) -> Json:
        """Redate, withdraw or restore a load. Legal only."""
        actor, edition = SCREENING.require(self.actor), get_object_or_404(PartyList, pk=pk)
        data = {"date": edition.dated, "withdrawn": edition.withdrawn} | self.body()
        return _show(lists.correct(actor, edition, data))


class NameSearch(Endpoint, at="screening/searches/", name="api-screening-searches"):
    @describe(jobs.JobShown, 202, takes=Names)
    def post(self) -> Json:
        """Screen names in a job, whose `result` has the matches. Legal only. Ownership is not checked."""
        return jobs.accepted(self, lists.search(SCREENING.require(self.actor), self.read(Names).names))
