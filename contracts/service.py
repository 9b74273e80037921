"""Every change to a contract. Each checks the actor, writes and audits in one transaction."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from functools import partial
from typing import Annotated, Any

from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from contracts import importing, sealing
from contracts.importing import Months, Upload
from contracts.models import Contract, Entry, Incident, Trial, Verdict
from contracts.standing import Standing
from core import audit, files, jobs, notifications
from core.forms.form import check_version
from core.models import Job, Role, StoredFile, User
from formats.actuals.metrics import Metrics, Scrape, increases
from formats.actuals.tally import Tally
from procurement import evaluations
from procurement.models import Rfp, Stage
from procurement.models.lots import Choice, chosen
from procurement.models.signoff import Award
from procurement.records import access
from procurement.records.cases import import_case
from procurement.records.editing import as_editor, locked
from procurement.records.members import set_member
from procurement.records.work import in_rfp, retry_job
from procurement.tender.stages.service import reach
from tco.contract.records import HEADS, OUTCOMES, Outage, Sending, Signing, Terms, Testing, Typed
from tco.contract.renewal import renewal
from tco.contract.review import WHOLE_MONTH
from tco.problems import BadInput
from tco.records import About, Entered, Text
from tco.words import STORING, form_of, from_form, joined, say

KEEPERS = access.EVALUATORS
"""Those who keep a contract's figures."""
MOST_METERS = 500


class SignedElsewhere(Entered):
    offer: Annotated[Text, About("Offer")]


@contextmanager
def changing(actor: User, contract: Contract, *roles: str) -> Iterator[Standing]:
    with locked(actor, contract.rfp, *(roles or KEEPERS)):
        contract.refresh_from_db()
        yield Standing(contract)
        Contract.objects.filter(pk=contract.pk).update(changes=F("changes") + 1)
    contract.refresh_from_db(fields=["changes"])


def open_for(award: Award) -> None:
    for offer, vendor in {lot.offer: lot.vendor for lot in award.proposal.lots}.items():
        award.contracts.create(
            rfp=award.rfp, evaluation=award.proposal.evaluation, offer=offer, vendor=vendor
        )


def enter(actor: User, rfp: Rfp, data: object) -> Contract:
    """The offer's figures in the latest evaluation are its promise, on one fleet if that is cheaper."""
    offer = SignedElsewhere.load(data).offer
    with as_editor(actor, rfp):
        evaluation = evaluations.latest_finished(rfp)
        if evaluation is None or not evaluations.is_current(evaluation):
            raise BadInput("", say("Evaluate the RFP first. The offer's figures become the promise."))
        if any(not each.replaced for each in rfp.contracts.filter(offer=offer)):
            raise BadInput("offer", say("This offer already has a contract."))
        result = evaluation.outcome.skimmed()
        own = [each for each in result.traced if each.offer == offer and each.rank]
        best = {o.workload: o for o in sorted(own, key=lambda o: -(o.value("present_cost") or 0))}
        picked = [each for each in best.values() if not each.sharing]
        for fleet in [each for each in best.values() if each.sharing][:1]:
            shared = [each for each in picked if fleet.sharing and each.workload in fleet.sharing.workloads]
            if (fleet.value("present_cost") or 0) < sum(each.value("present_cost") or 0 for each in shared):
                picked = [fleet, *(each for each in picked if each.key not in {x.key for x in shared})]
        if not picked:
            raise BadInput("offer", say("This offer is not ranked, so it promises nothing yet."))
        lots = chosen(result, [Choice(workload=o.workload, offer=offer, site=o.site) for o in picked], None)
        made = rfp.contracts.create(
            evaluation=evaluation, offer=offer, vendor=lots[0].vendor, own_lots=[lot.dump() for lot in lots]
        )
        audit.record(actor, "contract.entered", rfp.scope, made, after={"evaluation": evaluation.number})
        if rfp.stage == Stage.DRAFT:  # One that was issued has bidders, who are owed its own award.
            reach(actor, rfp, Stage.AWARDED)
    return made


def set_terms(actor: User, contract: Contract, data: object, version: int | None = None) -> Contract:
    terms = Terms.load(data)
    with changing(actor, contract) as standing:
        check_version(version, contract.version, contract.spec)
        if {*terms.named_models.values()} - {"", *standing.promise.present_costs}:
            raise BadInput("models", say("Must be one of: {0}.", joined(standing.promise.present_costs)))
        if terms.accepted and contract.award_id:
            raise BadInput("accepted", say("For a contract that was signed elsewhere."))
        if (terms.tolerance, terms.accepted) != (contract.terms.tolerance, contract.terms.accepted):
            access.require(actor, contract.rfp, *access.EDITORS)
        audit.record(actor, "contract.changed", contract.rfp.scope, contract, contract.spec, terms.dump())
        contract.spec, contract.version = terms.dump(), contract.version + 1
        contract.save(update_fields=["spec", "version"])
    return contract


def _is_part(standing: Standing, month: str, records: list[dict[str, Any]]) -> bool:
    days = next((each.days for each in standing.promise.periods if each.name == month), 0)
    return any(x.get("part_month") or x.get("hours", days * 24) < WHOLE_MONTH * days * 24 for x in records)


def _record(actor: User, standing: Standing, found: Months, source: str = "") -> list[str]:
    """Gives what the sender should know."""
    contract, warnings = standing.contract, list(found.warnings)
    stored = {(each.month, each.kind, each.part): each.spec for each in standing.entries}
    # A bill that is sent again takes the place of its corrections to earlier months too.
    billed = {(month, kind) for (month, kind, part) in found.entries if kind in HEADS and not part and source}
    gone: dict[tuple[str, str, str], list[dict[str, Any]]] = {
        key: [] for key in stored if (key[2], key[1]) in billed
    }
    late, written = [], []
    for (month, kind, part), records in (gone | found.entries).items():
        before = stored.get((month, kind, part))
        if standing.period_of(month) is None or (kind not in HEADS and standing.period_of(month) != month):
            late.append(month)
        elif before and _is_part(standing, month, records) and not _is_part(standing, month, before):
            warnings.append(say("{0} is kept as it was, since the files cover only a part of it.", month))
        else:
            written.append(month)
            if records != before:
                row = contract.entries.create(
                    month=month,
                    kind=kind,
                    part=part,
                    spec=records,
                    source=source,
                    user=actor,
                    name=str(actor),
                )
                old, new = (
                    [{k: v for k, v in x.items() if k not in ("lines", "counts")} for x in each or ()]
                    for each in (before, records)
                )
                audit.record(
                    actor,
                    "contract.month_recorded",
                    contract.rfp.scope,
                    row,
                    {"figures": old} if old else None,
                    {"figures": new},
                )
    if late:
        warnings.append(say("Outside the term, and left out: {0}.", joined(sorted(set(late)))))
        if not written:
            raise BadInput("month", warnings[-1])
    return [say("Recorded: {0}.", joined(sorted(set(written)))), *warnings] if written else warnings


def type_month(actor: User, contract: Contract, data: object) -> list[str]:
    typed, found = Typed.load(data), Months()
    with changing(actor, contract) as standing:
        for head in HEADS:
            if (amount := getattr(typed, head)) is not None:
                found.entries[typed.month, head, ""].append(
                    importing.cost_of(standing, typed.month, amount, typed.currency, typed.rate)
                )
        if (work := typed.work) and work.dump():
            tokens = work.output_tokens is not None or work.accepted_tokens is not None
            kinds = ("inference",) if tokens else ("training", "batch") if work.completed is not None else ()
            found.add_work(typed.month, importing.workload_of(standing, typed.workload, *kinds), work)
        if not found.entries:
            raise BadInput("", say("Give a bill or the work done."))
        return _record(actor, standing, found)


def take_back(actor: User, entry: Entry) -> None:
    with changing(actor, entry.contract) as standing:
        if entry in standing.entries:
            same = {"month": entry.month, "kind": entry.kind, "part": entry.part}
            entry.contract.entries.create(spec=[], user=actor, name=str(actor), **same)
            audit.record(actor, "contract.month_removed", entry.contract.rfp.scope, entry)


def send_files(actor: User, contract: Contract, uploads: Sequence[Upload], data: object) -> Job:
    stated = Sending.load(data)
    if not uploads:
        raise BadInput("files", say("Choose at least one file."))
    with locked(actor, contract.rfp, *KEEPERS):
        kept = [files.store(*each).pk for each in uploads]
        payload = {"contract": contract.pk, "user": actor.pk, "files": kept, "stated": stated.dump()}
        return jobs.enqueue(IMPORT_JOB.name, payload, subject=contract.subject, actor=actor)


def _import(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    contract, actor = Contract.objects.get(pk=payload["contract"]), User.objects.get(pk=payload["user"])
    stored = list(StoredFile.objects.filter(pk__in=payload["files"]))
    uploads = [(each.name, files.read(each)) for each in stored]
    found = importing.months_in(Standing(contract), uploads, Sending.load(payload["stated"]))
    source = importing.citation(uploads)

    def save() -> dict[str, Any]:
        with changing(actor, contract) as standing:
            for file in stored:
                contract.originals.get_or_create(file=file)
            return {"told": [form_of(text) for text in _record(actor, standing, found, source)[:20]]}

    return save


def told_by(job: Job) -> list[str]:
    return [from_form(each) for each in (job.result or {}).get("told", ())]


def push_files(actor: User, contract: Contract, uploads: Sequence[Upload], data: object) -> list[str]:
    """Work only, and at once, since the sender may not ask after a job."""
    access.require(actor, contract.rfp, *KEEPERS)
    found = importing.months_in(Standing(contract), uploads, Sending.load(data), work_only=True)
    with changing(actor, contract) as standing:
        return _record(actor, standing, found, importing.citation(uploads))


def push(
    actor: User, contract: Contract, name: str, uploads: Sequence[Upload], workload: str | None
) -> list[str]:
    """One scrape, taken as of now. Gives what the sender should know."""
    access.require(actor, contract.rfp, *KEEPERS)
    reading, *others = importing.readings(uploads)
    if others or not isinstance(reading, Metrics) or len(reading.scrapes) != 1:
        raise BadInput("files", "Send one Prometheus scrape with a server's name.")
    (scrape,) = reading.scrapes
    scrape = replace(scrape, at_s=scrape.at_s or timezone.now().timestamp())
    with changing(actor, contract) as standing:
        counted = importing.models_of(standing, workload, "inference", scrape.models)
        for whose, models in counted.items():
            _advance(actor, contract, name, whose, scrape, models)
        if None in scrape.models:
            _advance(actor, contract, name, "", scrape, [None])
    return importing.left_out(scrape.models, counted)


def _advance(
    actor: User, contract: Contract, name: str, workload: str, scrape: Scrape, models: Collection[str | None]
) -> None:
    meter, new = contract.meters.get_or_create(workload=workload, name=name)
    if new and contract.meters.count() > MOST_METERS:
        raise BadInput("server", f"A contract takes up to {MOST_METERS} servers.")
    if new:
        audit.record(actor, "contract.server_added", contract.rfp.scope, meter)
    last = Scrape(**meter.last) if meter.last else None
    if last and (scrape.at_s or 0) < (last.at_s or 0):
        raise BadInput("files", "This scrape is older than the server's last one.")
    rises = increases([last, scrape] if last else [])
    tally = Tally.of([Tally(**meter.tally), *(rise for model, rise in rises.items() if model in models)])
    meter.last, meter.tally = asdict(scrape), asdict(tally)
    meter.save()


def add_outage(actor: User, contract: Contract, data: object) -> Incident:
    outage = Outage.load(data)
    with changing(actor, contract) as standing:
        if outage.span[1].date() < standing.promise.start or outage.day >= standing.promise.periods[-1].end:
            raise BadInput("day", say("Outside the term, and left out: {0}.", str(outage.day)))
        row = contract.incidents.create(spec=outage.dump())
        audit.record(actor, "contract.outage_added", contract.rfp.scope, row, after=row.spec)
    return row


def remove_outage(actor: User, row: Incident) -> None:
    with changing(actor, row.contract):
        audit.record(actor, "contract.outage_removed", row.contract.rfp.scope, row, before=row.spec)
        row.delete()


def _require_open(standing: Standing) -> None:
    if standing.accepted:
        raise BadInput("", say("This delivery is already accepted."))
    if standing.contract.replaced:
        raise BadInput("", say("A later award has replaced this contract."))


def test(actor: User, contract: Contract, uploads: Sequence[Upload], data: object) -> Trial:
    access.require(actor, contract.rfp, *access.EDITORS)
    found = importing.findings_in(Standing(contract), uploads, Testing.load(data))
    with changing(actor, contract, *access.EDITORS) as standing:
        _require_open(standing)
        if not found.keys() & {each.key for each in standing.assessment.measures}:
            raise BadInput("files", say("This tests nothing that the vendor claimed."))
        findings = {key: each.model_dump(mode="json", context=STORING) for key, each in found.items()}
        source = importing.citation(uploads) or say("Typed")
        row = contract.trials.create(findings=findings, source=str(source), user=actor, name=str(actor))
        audit.record(
            actor,
            "contract.tested",
            contract.rfp.scope,
            row,
            after={key: each.dump() for key, each in found.items()},
        )
    return row


def sign(actor: User, contract: Contract, data: object) -> Verdict:
    signing = Signing.load(data)
    with changing(actor, contract, *access.EDITORS) as standing:
        _require_open(standing)
        found, latest = standing.assessment, standing.trials[-1].pk if standing.trials else 0
        if signing.test not in (None, latest):
            raise BadInput("", say("A test was added meanwhile. Read it first."))
        if signing.outcome == "rejected":
            if found.outcome in (None, "accepted") and not signing.comment:
                raise BadInput("comment", say("No test failed, so say why."))
        elif found.outcome is None:
            raise BadInput("outcome", say("Test every claim first."))
        elif signing.outcome != found.outcome:
            raise BadInput("outcome", say("The tests allow only: {0}.", OUTCOMES[found.outcome]))
        elif standing.legal_hold:
            raise BadInput("", standing.legal_hold)
        made = contract.verdicts.create(
            outcome=signing.outcome,
            comment=signing.comment or "",
            assessment=found.model_dump(mode="json", context=STORING),
            sources=[each.source for each in standing.trials],
            last_trial=latest or (standing.verdict.last_trial if standing.verdict else 0),
            legal=standing.legal_hold,
            user=actor,
            name=str(actor),
        )
        rfp = contract.rfp
        audit.record(
            actor,
            "contract.acceptance_signed",
            rfp.scope,
            contract,
            after={"outcome": made.outcome, "shortfall": found.shortfall},
        )
        jobs.enqueue(
            SEAL_JOB.name,
            {"contract": contract.pk, "verdict": made.pk},
            subject=contract.subject,
            actor=actor,
        )
        subject = say("{0}: {1}", OUTCOMES[signing.outcome], str(contract))
        told = access.members_in(rfp, Role.FINANCE, Role.LEGAL, Role.PROCUREMENT, but=actor)
        notifications.notify(told, subject, path=contract.get_absolute_url(), scope=rfp.scope)
    return made


def seal_review(actor: User, contract: Contract) -> Job:
    with locked(actor, contract.rfp, *KEEPERS):
        payload = {"contract": contract.pk}
        waiting = Job.objects.filter(handler=SEAL_JOB.name, subject=contract.subject, state=Job.State.QUEUED)
        if job := next((each for each in waiting if each.payload == payload), None):
            return job
        audit.record(actor, "contract.review_requested", contract.rfp.scope, contract)
        return jobs.enqueue(SEAL_JOB.name, payload, subject=contract.subject, actor=actor)


def renew(actor: User, contract: Contract) -> Rfp:
    with as_editor(actor, contract.rfp):
        standing = Standing(contract)
        made = import_case(
            actor, renewal(standing.promise, standing.gathered.actuals, standing.review, timezone.localdate())
        )
        for member in access.members_in(contract.rfp, but=actor):
            set_member(actor, made, member)
        audit.record(actor, "contract.renewal_started", contract.rfp.scope, contract, after={"rfp": made.pk})
    return made


def retry(actor: User, contract: Contract, job: Job) -> None:
    retry_job(actor, contract.rfp, job, *KEEPERS)


def _work(title: str, actor: User, job: Job) -> jobs.Work:
    contract = Contract.objects.get(pk=job.payload["contract"])
    outcome = reverse("procurement_api:contract", args=[contract.rfp_id, contract.pk])
    found = in_rfp(actor, contract.rfp, title, outcome, KEEPERS, partial(retry, actor, contract, job))
    return replace(found, result={"messages": told_by(job)} if job.result else None)


IMPORT_JOB = jobs.Kind("contracts.import", _import, partial(_work, "contract_import"), long=True)
SEAL_JOB = jobs.Kind("contracts.seal", sealing.seal, partial(_work, "contract_report"), long=True)
