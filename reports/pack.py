"""The RFP pack: what every vendor is given, made from one published version of the rules.

It leaves out what would tell a vendor the buyer's price: every amount of money, the discount rate, the
anchors for cost, and the notes on sources.
"""

import io
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any

from django.template.loader import render_to_string
from django.urls import reverse

from core import audit, files, jobs
from core.forms.schema import Layout, control_for, words
from core.forms.versions import SOURCES, without
from core.languages import speaking
from core.models import Job, StoredFile, User
from procurement.models.stages import Pack, RulesVersion
from procurement.records import access
from procurement.records.work import in_rfp, retry_job
from procurement.tender.stages.packs import MAKE_PACK
from reports.document import Block, Bullets, Code, Facts, Heading, Paragraph, Section, Table, Text
from reports.issuing import file_stem
from reports.rendering import printed_sections
from reports.sections.history import moment
from reports.sections.scores import weight
from tco.case import FORMAT, Case
from tco.case.criteria import Criteria
from tco.case.response import QUESTIONS, Response
from tco.names import GateName
from tco.numbers import number
from tco.proof.commands import SYSTEM_COMMANDS, Command, benchmark_commands
from tco.words import joined, long_date, say

_MONEY = "¤"
"""Stands for the currency, so that an amount added to a workload later is left out too."""
_PRIVATE = (*SOURCES, "engineers", "efforts")
_HOW_TO_BID = Bullets(
    [
        say("Fill in the response workbook, and send it with your signed quote and your benchmark files."),
        say("Your link shows the deadline, any amendment, and a receipt for each file that you send."),
        say("Bids are compared on the whole cost of each useful result, not on the price of the hardware."),
    ]
)


def make(payload: dict[str, Any], progress: jobs.Progress) -> jobs.Save:
    from reports.pdf import html_to_pdf  # Web processes have no use for the PDF libraries.

    version = RulesVersion.objects.get(pk=payload["version"])
    terms = version.rules["rfp"] | {"as_of": version.created_at.date()}
    terms["language"] = version.rfp.terms["rfp"].get("language")  # It is no part of the rules.
    case = Case.load(version.rules | {"format": FORMAT, "rfp": terms})
    stem = f"{file_stem(case)}-v{version.number}"
    archive = io.BytesIO()
    progress(0.1, say("Laying out the pack"))
    with speaking(case.rfp.language):
        html = _html(case, version, payload["countries"])
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as pack:
        pack.writestr(f"{stem}.pdf", html_to_pdf(html, None))
        pack.writestr(f"{stem}-response.xlsx", files.read(StoredFile.objects.get(pk=payload["workbook"])))
        pack.writestr(f"{stem}-commands.txt", _commands_text(case))

    def save() -> None:
        row = Pack.objects.create(version=version, file=files.store(f"{stem}.zip", archive.getvalue()))
        audit.record(None, "pack.made", version.rfp.scope, row, after={"sha256": row.file.sha256})

    return save


def _html(case: Case, version: RulesVersion, countries: list[str]) -> str:
    scoring = (
        [Section("criteria", say("How bids are scored"), _criteria(case.criteria))] if case.criteria else []
    )
    sections = [
        Section("terms", say("What is asked for"), _terms(case, version, countries)),
        Section("requirements", say("Requirements"), _requirements(case)),
        *scoring,
        Section("protocol", say("Benchmark protocol"), _protocol(case)),
        Section("questions", say("Questions for suppliers"), _questions()),
    ]
    context = {"case": case, "version": version, "sections": printed_sections(sections), "in_pdf": True}
    return render_to_string("reports/pack.html", context)


def _terms(case: Case, version: RulesVersion, countries: list[str]) -> Iterator[Block]:
    residency = case.sourcing.residency if case.sourcing else ()
    exempt = case.sourcing.exempt_workloads if case.sourcing and residency else ()
    facts = [
        (say("Service needed from"), long_date(case.rfp.start)),
        (say("Period, in months"), str(case.rfp.months)),
        (say("Bids are compared in"), case.rfp.currency),
        (say("Countries of the buyer's sites"), joined(countries)),
        (say("Data must stay in"), joined(residency)),
        (say("Workloads that may run anywhere"), joined(exempt)),
        (say("Published"), moment(version.created_at)),
        (say("Reason for this amendment"), version.reason),
        (say("SHA-256 of the rules"), version.sha256),
    ]
    yield Facts([(label, text) for label, text in facts if text])
    yield _HOW_TO_BID


def _requirements(case: Case) -> Iterator[Block]:
    for workload in case.workloads:
        control = control_for(type(workload), Layout(currency=_MONEY))
        facts = control.facts((), without(workload.dump(), _PRIVATE))
        yield Heading(workload.id)
        rows = [
            [fact.label, fact.text] for fact in facts if _MONEY not in fact.unit and fact.value != workload.id
        ]
        yield Table([say("Requirement"), say("Value")], rows, widths_percent=(55, 45))
    if case.requirements:
        yield Heading(say("Security and support"))
        yield Table.of(
            {
                say("Requirement"): Text(one.title, joined(map(words, one.applies_to))),
                say("Question"): one.question,
                say("Kind"): say("Mandatory")
                if one.kind == "mandatory"
                else Text(say("Scored"), say("Weight {0}", number(one.weight, 6))),
            }
            for one in case.requirements
        )


def _criteria(criteria: Criteria) -> Iterator[Block]:
    if criteria.price_method == "fixed_anchors":
        yield Paragraph.say(
            "Cost per result is scored between two costs that the buyer has fixed in these rules."
        )
    else:
        yield Paragraph.say("Cost per result is scored as the lowest bid's cost divided by the bid's own.")
    yield Table.of(
        {
            say("Criterion"): Text(item.name, item.guide or ""),
            say("Weight, of 100"): weight(criteria, item),
            say("Least points allowed"): "–" if item.minimum is None else number(item.minimum),
        }
        for item in criteria.items
    )
    if criteria.must_pass:
        strict = joined(GateName(name).label for name in criteria.must_pass)
        yield Paragraph.say("These must be met without conditions: {0}.", strict)


def _command_sets(case: Case) -> list[tuple[str, list[Command]]]:
    own = [(workload.id, benchmark_commands(workload)) for workload in case.workloads]
    return [*own, (say("Once for each system offered"), list(SYSTEM_COMMANDS))]


def _protocol(case: Case) -> Iterator[Block]:
    yield Paragraph.say(
        "Run these on the system that you offer, and send the files as they are written. The pack's text "
        "file holds the same commands, for copying."
    )
    for title, commands in _command_sets(case):
        yield Heading(title)
        for command in commands:
            yield from (Heading(command.title, minor=True), Paragraph(command.purpose), Code(command.text))


def _commands_text(case: Case) -> str:
    return "".join(
        f"# {title}: {command.title}\n# {command.purpose}\n{command.text}\n\n"
        for title, commands in _command_sets(case)
        for command in commands
    )


def _questions() -> Iterator[Block]:
    yield Paragraph.say("Answer these in the response workbook.")
    asked = map(Response.about, QUESTIONS)
    yield Table.of({say("Subject"): each.label, say("Question"): each.help} for each in asked)


def _work(actor: User, job: Job) -> jobs.Work:
    version = RulesVersion.objects.get(pk=job.payload["version"])
    outcome = reverse("procurement_api:pack", args=[version.rfp_id, version.number])
    retry = partial(retry_job, actor, version.rfp, job, *access.EDITORS)
    return in_rfp(actor, version.rfp, "pack", outcome, access.EDITORS, retry)


JOB = jobs.Kind(MAKE_PACK, make, _work, long=True)
