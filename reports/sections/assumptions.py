"""Every input that a figure rests on, with its source and grade."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from reports import numbers
from reports.cells import Cells
from reports.document import GRADE_MEANINGS, Block, Cell, Facts, GradeMark, Heading, Paragraph, Section, Table
from reports.explanation import INPUT_COLUMNS, term_row
from reports.shortlist import Shortlist
from tco.case import Case
from tco.case.tariffs import LATIN_AMERICA
from tco.results import Option, Result
from tco.trace import Node


def build(case: Case, result: Result, shortlist: Shortlist | None = None) -> Section:
    return Section("assumptions", "Assumptions and sources", _blocks(Cells(case, result, shortlist)))


def _blocks(cells: Cells) -> Iterator[Block]:
    rfp = cells.case.rfp
    yield Paragraph(
        f"Offers are compared in {rfp.currency} as they stood on {numbers.day(rfp.as_of)}, over {rfp.months} "
        f"months of service from {numbers.day(rfp.start)}. A month has 730 hours. "
        f"The discount rate is {numbers.percent(rfp.discount_rate, 6)} a year."
    )
    if cells.in_print:
        yield Paragraph(
            "Listed here are the inputs behind the cost of the awarded or leading offer, "
            "and the prices of its closest rivals."
        )
    yield from _input_tables(cells)
    if cells.case.benchmarks:
        senders = {each.file: each.vendor or "Your own, or public" for each in cells.case.senders}
        files: list[list[Cell]] = [
            [
                name,
                senders.get(name, "Not said"),
                str(len(benchmark.runs)),
                benchmark.sha256 or "not recorded",
            ]
            for name, benchmark in cells.case.benchmarks.items()
        ]
        yield Table(["File", "Sent by", "Runs", "SHA-256 of the original"], files, "Benchmark files")
    yield Heading("Grades, strongest first", minor=True)
    yield Facts([(GradeMark(grade).text.capitalize(), meaning) for grade, meaning in GRADE_MEANINGS.items()])


def _input_tables(cells: Cells) -> Iterator[Table]:
    """One for each record of the case, since two sites or workloads label their inputs alike."""
    case = cells.case
    captions = {
        "rfp.": "The RFP's terms",
        **{f"workloads.{workload.id}.": f"Workload {workload.id}" for workload in case.workloads},
        **{f"sites.{site.id}.": f"Site {site.name or site.id}" for site in case.sites},
    }
    for offer in case.offers:
        captions[f"offers.{offer.id}."] = f"Offer {offer.id}, from {offer.vendor}"
        for name in offer.evidence:
            captions[f"offers.{offer.id}.evidence.{name}."] = f"Offer {offer.id}: evidence for {name}"
    for country, name in LATIN_AMERICA.items():
        captions[f"taxes.{country.lower()}-"] = f"Taxes in {name}"
    captions[""] = "Other inputs"
    owned: dict[str, list[tuple[Option, int]]] = defaultdict(list)
    longest_first = sorted(captions, key=len, reverse=True)
    for node, use in sorted(_first_uses(cells).items(), key=lambda item: _place(item[0])):
        owned[next(filter(node.key.startswith, longest_first))].append(use)
    for prefix, caption in captions.items():
        if uses := owned[prefix]:
            yield Table(INPUT_COLUMNS, list(_rows(cells, uses)), caption, widths_percent=(34, 17, 12, 37))


def _rows(cells: Cells, uses: list[tuple[Option, int]]) -> Iterator[list[Cell]]:
    """An input that differs between workloads, such as the months late, names the one that it is for."""
    workloads: dict[str, set[str]] = defaultdict(set)
    for option, index in uses:
        workloads[option.trace.nodes[index].label].add(option.workload)
    for option, index in uses:
        differs = len(workloads[option.trace.nodes[index].label]) > 1
        yield term_row(cells, option, index, option.workload if differs else "")


def _first_uses(cells: Cells) -> dict[Node, tuple[Option, int]]:
    uses: dict[Node, tuple[Option, int]] = {}
    for option in filter(cells.shows, cells.result.options):
        for index in _listed_inputs(cells, option):
            uses.setdefault(option.trace.nodes[index], (option, index))
    return uses


def _listed_inputs(cells: Cells, option: Option) -> list[int]:
    """In print, those behind the cost per result, and of a runner-up only its prices."""
    nodes, cost = option.trace.nodes, option.figures.get("cost_per_result")
    inputs = [index for index, node in enumerate(nodes) if node.kind == "input"]
    if not cells.in_full(option):
        return [index for index in inputs if _place(nodes[index]) < math.inf]
    return option.trace.inputs(cost.node) if cells.in_print and cost else inputs


def _place(node: Node) -> float:
    """Price lines come first, in the quote's order."""
    line = re.search(r"\.lines\.(\d+)", node.key)
    return int(line[1]) if line else math.inf
