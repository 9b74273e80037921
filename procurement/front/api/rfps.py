from django.http import HttpResponse

from core.api import filters
from core.api.endpoint import Json
from core.api.shapes import FILE, Page, describe, shape
from core.forms.kinds import File
from core.models import Role
from procurement.models.rfps import Stage
from procurement.records import access, cases, rfps
from procurement.web.api import RFP, Endpoint
from procurement.web.pages import uploads
from procurement.web.shown import RfpEndpoint, RfpShown
from tco.case import Case
from tco.problems import BadInput

_READ_ONLY = ("id", "title")


class RfpList(RfpEndpoint, at="rfps/", name="rfps"):
    filters = {
        "title": filters.contains("spec__title"),
        "stage": filters.choice("stage", Stage.values),
        "role": filters.choice("role", Role.values),
    }

    @describe(Page(RfpShown))
    def get(self) -> Json:
        return self.page(access.rfps_of(self.actor), self.show)

    @describe(RfpShown, 201, takes=rfps.Terms)
    def post(self) -> Json:
        return self.show(rfps.create_rfp(self.actor, self.body(*_READ_ONLY)))


class RfpDetail(RfpEndpoint, at=RFP, name="rfp"):
    @describe(RfpShown)
    def get(self, pk: int) -> Json:
        return self.show(self.rfp())

    @describe(RfpShown, takes=rfps.Terms)
    def put(self, pk: int) -> Json:
        rfp = self.rfp(*access.EVALUATORS)
        return self.show(rfps.update_rfp(self.actor, rfp, *self.edit(rfp.terms, rfp.version, *_READ_ONLY)))

    patch = put


class RfpImport(RfpEndpoint, at="rfps/import/", name="rfp_import"):
    @describe(RfpShown, 201, takes=Case, form=shape("CaseFiles", case=File, files=(list[File], None)))
    def post(self) -> Json:
        access.require_creator(self.actor)
        if self.request.content_type.startswith("application/json"):
            rfp = cases.import_case(self.actor, Case.load(self.body()))
        elif chosen := uploads(self.request, "case"):
            rfp = cases.import_case_file(self.actor, *chosen[0], uploads(self.request, "files"))
        else:
            raise BadInput("case", "Send the case file in this field, or the case itself as JSON.")
        return self.show(rfp)


class RfpExport(Endpoint, at=f"{RFP}case-file/", name="rfp_export"):
    @describe(FILE)
    def get(self, pk: int) -> HttpResponse:
        """The whole RFP as a case file, which the command line can evaluate."""
        return cases.download(self.actor, self.rfp())
