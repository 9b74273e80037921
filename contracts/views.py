"""A contract's page, and its forms."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.urls import reverse

from contracts import dates, sections, service, workbook
from contracts.models import Contract
from contracts.standing import Standing
from core.forms.form import RecordForm
from core.models import Job
from procurement.records import access
from procurement.web.pages import uploads
from procurement.web.visits import RFP, Routes, Visit
from reports.rendering import for_page
from tco.contract.records import HEADS, OUTCOMES, Outage, Sending, Signing, Terms, Testing, Typed
from tco.records import Record
from tco.words import joined, say

every = Routes(f"{RFP}contracts/", "contracts")
one = Routes(f"{RFP}contracts/<int:item>/", "contracts", "contract")
_FILES = "procurement/contracts/files.html"


def _contract(visit: Visit) -> Contract:
    return visit.row(visit.rfp.contracts)


def _form(
    visit: Visit, standing: Standing, record: type[Record], data: Any = None, version: int = 0
) -> RecordForm:
    """Without the questions that this contract leaves no need for."""
    names = list(standing.promise.present_costs)
    kinds = {standing.promise.case.workload(name).kind for name in names}
    without = ["workload"] * (len(names) == 1) + ["accepted"] * bool(standing.contract.award_id)
    without += ["work.completed"] * (kinds == {"inference"})
    if "inference" not in kinds:
        tokens = (
            "output_tokens",
            "accepted_tokens",
            "input_tokens",
            "requests",
            "in_time_share",
            "quality_pass_rate",
        )
        without += ["quality_pass_rate", *(f"work.{name}" for name in tokens)]
    if record is Testing and kinds == {"inference"}:
        without.append("speed")
    choices = {
        "workload": [(name, name) for name in names],
        "head": list(HEADS.items()),
        "outcome": list(OUTCOMES.items()),
    }
    return visit.form(record, data, version, choices=choices, without=without)


@every.get("", "contracts")
def index(visit: Visit) -> HttpResponse:
    rows = list(visit.rfp.contracts.all())
    if len(rows) == 1 and "all" not in visit.request.GET:
        return visit.leave(to=rows[0])
    return visit.page("contracts/index.html", contracts=rows)


@every.form("new/", "contract_new")
def enter(visit: Visit) -> HttpResponse:
    keys = visit.rfp.offers.filter(withdrawn=False).values_list("key", flat=True)
    form = visit.form(service.SignedElsewhere, choices={"offer": [(key, key) for key in keys]})
    if made := form.submit(lambda data, _: service.enter(visit.actor, visit.rfp, data)):
        return visit.leave(to=reverse("procurement:contract_terms", args=[visit.rfp.pk, made.pk]))
    intro = say(
        "The offer's figures in the latest evaluation become the promise. A draft RFP then counts as awarded."
    )
    return visit.form_page(form, say("Enter a contract signed elsewhere"), intro)


@one.get("", "contract")
def show(visit: Visit) -> HttpResponse:
    contract = _contract(visit)
    standing, rows = Standing(contract), Job.objects.filter(subject=contract.subject).order_by("id")
    latest = rows.filter(handler=service.IMPORT_JOB.name).last()
    return visit.page(
        "contracts/contract.html",
        contract=contract,
        standing=standing,
        review=for_page(sections.review_blocks(standing)),
        order=for_page(sections.order_blocks(standing)),
        claims=[(each.month, sections.claim(standing, each)) for each in standing.review.credits],
        entries=[(each, sections.KINDS[each.kind]) for each in standing.entries],
        documents=contract.documents.select_related("file"),
        job=rows.filter(state__in=Job.UNFINISHED).first(),
        unsealed=rows.filter(handler=service.SEAL_JOB.name, state__in=("failed", "cancelled")).last(),
        refused=latest.error if latest and latest.state == "failed" else "",
        told=service.told_by(latest) if latest else (),
    )


@one.form("terms/", "contract_terms", service.KEEPERS)
def terms(visit: Visit) -> HttpResponse:
    contract = _contract(visit)
    form = _form(visit, Standing(contract), Terms, contract.spec, contract.version)
    if form.submit(partial(service.set_terms, visit.actor, contract), say("The terms are saved.")):
        return visit.leave()
    return visit.form_page(form, say("Edit the terms"))


@one.form("files/", "contract_files", service.KEEPERS)
def send(visit: Visit) -> HttpResponse:
    contract = _contract(visit)
    form = _form(visit, Standing(contract), Sending)
    if form.submit(
        lambda data, _: service.send_files(visit.actor, contract, uploads(visit.request, "files"), data)
    ):
        return visit.leave()
    intro = say("Bills, invoices, scrapes and usage exports. They replace what their months hold.")
    return visit.form_page(
        form, say("Add bills and usage"), intro, file_fields=_FILES, submit_label=say("Import")
    )


@one.form("month/", "contract_month", service.KEEPERS)
def month(visit: Visit) -> HttpResponse:
    contract = _contract(visit)
    form = _form(visit, Standing(contract), Typed)
    if told := form.submit(lambda data, _: service.type_month(visit.actor, contract, data)):
        return visit.leave(joined(told, " "))
    return visit.form_page(form, say("Type a month"))


@one.button("entries/<int:number>/remove/", "contract_entry_remove", service.KEEPERS)
def take_back(visit: Visit, number: int) -> str:
    service.take_back(visit.actor, visit.row(_contract(visit).entries, number))
    return say("Removed.")


@one.form("outages/", "contract_outage", service.KEEPERS)
def outage(visit: Visit) -> HttpResponse:
    contract = _contract(visit)
    form = visit.form(Outage)
    if form.submit(lambda data, _: service.add_outage(visit.actor, contract, data)):
        return visit.leave()
    intro = (
        "" if contract.terms.credits else say("To work out a credit, add the service credits to the terms.")
    )
    return visit.form_page(form, say("Record an outage"), intro)


@one.button("outages/<int:number>/remove/", "contract_outage_remove", service.KEEPERS)
def remove_outage(visit: Visit, number: int) -> str:
    service.remove_outage(visit.actor, visit.row(_contract(visit).incidents, number))
    return say("Removed.")


@one.page("acceptance/", "contract_acceptance", access.EDITORS)
def acceptance(visit: Visit) -> HttpResponse:
    contract = _contract(visit)
    standing = Standing(contract)
    form = _form(visit, standing, Testing)
    if form.submit(
        lambda data, _: service.test(visit.actor, contract, uploads(visit.request, "files"), data)
    ):
        return visit.leave(to=visit.request.path)
    blocks = for_page(sections.measures(standing.assessment, standing.promise.case.rfp.currency))
    context = {"contract": contract, "standing": standing, "blocks": blocks, "file_fields": _FILES}
    return visit.page("contracts/acceptance.html", form=form, submit_label=say("Check"), **context)


@one.form("acceptance/sign/", "contract_sign")
def sign(visit: Visit) -> HttpResponse:
    contract = _contract(visit)
    standing = Standing(contract)
    found = standing.assessment
    seen = {"test": standing.trials[-1].pk if standing.trials else 0}
    form = _form(visit, standing, Signing, seen | ({"outcome": found.outcome} if found.outcome else {}))
    if made := form.submit(lambda data, _: service.sign(visit.actor, contract, data)):
        return visit.leave(OUTCOMES[made.outcome])
    intro = say("Accepting releases the held payment, and cannot be undone.")
    return visit.form_page(form, say("Sign the outcome"), intro, submit_label=say("Sign"))


@one.button("review/", "contract_seal", service.KEEPERS)
def seal(visit: Visit) -> str:
    service.seal_review(visit.actor, _contract(visit))
    return ""


@one.button("retry/", "contract_retry", service.KEEPERS)
def retry(visit: Visit) -> str:
    contract = _contract(visit)
    stopped = Job.objects.filter(handler=service.SEAL_JOB.name, state__in=("failed", "cancelled"))
    for job in stopped.filter(subject=contract.subject):
        service.retry(visit.actor, contract, job)
    return ""


@one.button("renewal/", "contract_renew")
def renew(visit: Visit) -> HttpResponse:
    made = service.renew(visit.actor, _contract(visit))
    return visit.leave(say("This RFP starts from the measured work. Add the new offers."), made)


@one.get("documents/<int:number>/", "contract_document")
def document(visit: Visit, number: int) -> HttpResponse:
    return visit.download(visit.row(_contract(visit).documents, number).file)


@one.get("review.xlsx", "contract_workbook")
def as_workbook(visit: Visit) -> HttpResponse:
    return workbook.download(Standing(_contract(visit)))


@one.get("dates.ics", "contract_calendar")
def as_calendar(visit: Visit) -> HttpResponse:
    return dates.calendar(Standing(_contract(visit)))
