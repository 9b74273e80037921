"""Contracts, under /api/v1/."""

from typing import Any, TypeVar

from django.http import QueryDict
from django.shortcuts import get_object_or_404

from contracts import dates, sections, service, workbook
from contracts.models import Contract
from contracts.standing import Standing, visible_to
from core.api import jobs
from core.api.endpoint import Json
from core.api.shapes import FILE, Link, Meta, Page, describe, shape
from core.forms.kinds import File
from core.forms.schema import from_form
from procurement.records import access
from procurement.web.api import RFP, Endpoint
from procurement.web.pages import uploads
from tco.case.senders import same_vendor
from tco.contract.acceptance import Assessment
from tco.contract.records import Outage, Sending, Signing, Terms, Testing, Typed
from tco.contract.review import Review
from tco.records import Record, Text

R = TypeVar("R", bound=Record)
ONE = f"{RFP}contracts/<int:item>/"
Summary = shape(
    "ContractSummary",
    id=int,
    rfp=int,
    offer=str,
    vendor=str,
    replaced=bool,
    accepted=str | None,
    currency=str,
    awarded=float,
    forecast=float | None,
    meta=Link,
)
_LISTS = ("lots", "dates", "payments", "entries", "outages", "claims", "documents")
Shown = shape("ContractShown", Summary, review=Review, **dict.fromkeys(_LISTS, list[Json]))
TermsShown = shape("ContractTerms", Terms, meta=Meta)
Told = shape("ContractMessages", messages=list[str])
Accepting = shape("ContractAcceptance", Assessment, test=int, legal_hold=str, signed=list[Json])
_Files = shape("ContractFiles", Sending, files=list[File])
_Pushed = shape("ContractUsage", Sending, server=(Text | None, None))
_Tests = shape("ContractTests", Testing, files=(list[File], None))


class _Contracts(Endpoint):
    def contract(self, *roles: str) -> Contract:
        return get_object_or_404(self.rfp(*roles).contracts, pk=self.kwargs["item"])

    def beside_files(self, record: type[R]) -> R:
        sent: Any = self.request.data
        if not isinstance(sent, QueryDict):
            return record.load(self.body())
        fields = QueryDict(mutable=True)
        fields.update({key: str(sent[key]) for key in sent if key != "files"})
        return record.load(from_form(record, fields))

    def summary(self, contract: Contract) -> Json:
        standing = Standing(contract)
        found = standing.review
        return {
            **{"id": contract.pk, "rfp": contract.rfp_id, "offer": contract.offer, "vendor": contract.vendor},
            **{"replaced": contract.replaced, "accepted": standing.accepted, "currency": found.currency},
            **{"awarded": found.awarded, "forecast": found.forecast},
            "meta": {"url": self.url("contract", contract.rfp_id, contract.pk)},
        }


class AllContracts(_Contracts, at="contracts/", name="all_contracts"):
    query = ("vendor",)

    @describe(Page(Summary))
    def get(self) -> Json:
        vendor = self.request.query_params.get("vendor")
        rows = [each for each in visible_to(self.actor) if not vendor or same_vendor(vendor, each.vendor)]
        return self.page(rows, self.summary)


class RfpContracts(_Contracts, at=f"{RFP}contracts/", name="contracts"):
    @describe(Page(Summary))
    def get(self, pk: int) -> Json:
        return self.page(self.rfp().contracts.all(), self.summary)

    @describe(Summary, 201, takes=service.SignedElsewhere)
    def post(self, pk: int) -> Json:
        return self.summary(service.enter(self.actor, self.rfp(*access.EDITORS), self.body()))


class OneContract(_Contracts, at=ONE, name="contract"):
    @describe(Shown)
    def get(self, pk: int, item: int) -> Json:
        contract = self.contract()
        standing, keys = Standing(contract), ("id", "month", "kind", "part", "spec", "source")
        return self.summary(contract) | {
            "review": standing.review.model_dump(mode="json"),
            "lots": [lot.model_dump(mode="json", exclude={"gates"}) for lot in contract.lots],
            "dates": [each._asdict() for each in dates.dates(standing)],
            "payments": [each._asdict() for each in dates.payments(standing)],
            "entries": [{key: getattr(each, key) for key in keys} for each in standing.entries],
            "outages": [{"id": each.pk, **each.spec} for each in contract.incidents.all()],
            "claims": [
                {"month": x.month, "text": sections.claim(standing, x)} for x in standing.review.credits
            ],
            "documents": [
                {
                    "name": x.file.name,
                    "sha256": x.file.sha256,
                    "url": self.url("contract_document", pk, item, x.pk),
                }
                for x in contract.documents.select_related("file")
            ],
        }


class ContractTerms(_Contracts, at=f"{ONE}terms/", name="contract_terms"):
    def shown(self, contract: Contract) -> Json:
        url = self.url("contract_terms", contract.rfp_id, contract.pk)
        return {**contract.spec, "meta": {"url": url, "version": contract.version}}

    @describe(TermsShown)
    def get(self, pk: int, item: int) -> Json:
        return self.shown(self.contract())

    @describe(TermsShown, takes=Terms)
    def patch(self, pk: int, item: int) -> Json:
        contract = self.contract(*service.KEEPERS)
        return self.shown(
            service.set_terms(self.actor, contract, *self.edit(contract.spec, contract.version))
        )


class ContractMonths(_Contracts, at=f"{ONE}months/", name="contract_months"):
    @describe(Told, takes=Typed)
    def post(self, pk: int, item: int) -> Json:
        return {"messages": service.type_month(self.actor, self.contract(*service.KEEPERS), self.body())}


class ContractEntry(_Contracts, at=f"{ONE}entries/<int:number>/", name="contract_entry"):
    @describe()
    def delete(self, pk: int, item: int, number: int) -> None:
        service.take_back(self.actor, get_object_or_404(self.contract(*service.KEEPERS).entries, pk=number))


class ContractFiles(_Contracts, at=f"{ONE}files/", name="contract_files"):
    @describe(jobs.JobShown, 202, form=_Files)
    def post(self, pk: int, item: int) -> Json:
        contract, stated = self.contract(*service.KEEPERS), self.beside_files(Sending)
        return jobs.accepted(
            self, service.send_files(self.actor, contract, uploads(self.request, "files"), stated.dump())
        )


class ContractUsage(_Contracts, at=f"{ONE}usage/", name="contract_usage"):
    """All that a token for usage may call. It answers with no price."""

    takes_usage = True

    @describe(Told, 202, form=shape("ContractUsageFiles", _Pushed, files=list[File]))
    def post(self, pk: int, item: int) -> Json:
        contract, stated = self.contract(*service.KEEPERS), self.beside_files(_Pushed).dump()
        sent = uploads(self.request, "files")
        if server := stated.pop("server", None):
            return {"messages": service.push(self.actor, contract, server, sent, stated.get("workload"))}
        return {"messages": service.push_files(self.actor, contract, sent, stated)}


class ContractOutages(_Contracts, at=f"{ONE}outages/", name="contract_outages"):
    @describe(shape("ContractOutage", Outage, id=int), 201, takes=Outage)
    def post(self, pk: int, item: int) -> Json:
        row = service.add_outage(self.actor, self.contract(*service.KEEPERS), self.body())
        return {"id": row.pk, **row.spec}


class ContractOutage(_Contracts, at=f"{ONE}outages/<int:number>/", name="contract_outage"):
    @describe()
    def delete(self, pk: int, item: int, number: int) -> None:
        service.remove_outage(
            self.actor, get_object_or_404(self.contract(*service.KEEPERS).incidents, pk=number)
        )


def _acceptance(contract: Contract) -> Json:
    standing = Standing(contract)
    return standing.assessment.model_dump(mode="json") | {
        "test": standing.trials[-1].pk if standing.trials else 0,
        "legal_hold": "" if standing.accepted else standing.legal_hold,
        "signed": list(contract.verdicts.values("outcome", "comment", "name", "created_at")),
    }


class ContractAcceptance(_Contracts, at=f"{ONE}acceptance/", name="contract_acceptance"):
    @describe(Accepting)
    def get(self, pk: int, item: int) -> Json:
        return _acceptance(self.contract())

    @describe(Accepting, 201, takes=Signing)
    def post(self, pk: int, item: int) -> Json:
        contract = self.contract(*access.EDITORS)
        service.sign(self.actor, contract, self.body())
        return _acceptance(contract)


class ContractTests(_Contracts, at=f"{ONE}tests/", name="contract_tests"):
    @describe(Accepting, 201, form=_Tests)
    def post(self, pk: int, item: int) -> Json:
        contract, stated = self.contract(*access.EDITORS), self.beside_files(Testing)
        service.test(self.actor, contract, uploads(self.request, "files"), stated.dump())
        return _acceptance(contract)


class ContractReviews(_Contracts, at=f"{ONE}reviews/", name="contract_reviews"):
    @describe(jobs.JobShown, 202)
    def post(self, pk: int, item: int) -> Json:
        return jobs.accepted(self, service.seal_review(self.actor, self.contract(*service.KEEPERS)))


class ContractRenewal(_Contracts, at=f"{ONE}renewal/", name="contract_renewal"):
    @describe(shape("ContractRenewal", id=int, meta=Link), 201)
    def post(self, pk: int, item: int) -> Json:
        made = service.renew(self.actor, self.contract(*access.EDITORS))
        return {"id": made.pk, "meta": {"url": self.url("rfp", made.pk)}}


class ContractDocument(_Contracts, at=f"{ONE}documents/<int:number>/", name="contract_document"):
    @describe(FILE)
    def get(self, pk: int, item: int, number: int) -> object:
        return get_object_or_404(self.contract().documents, pk=number).file


class ContractWorkbook(_Contracts, at=f"{ONE}workbook/", name="contract_workbook"):
    @describe(FILE)
    def get(self, pk: int, item: int) -> object:
        return workbook.download(Standing(self.contract()))


class ContractCalendar(_Contracts, at=f"{ONE}calendar/", name="contract_calendar"):
    @describe(FILE)
    def get(self, pk: int, item: int) -> object:
        return dates.calendar(Standing(self.contract()))
