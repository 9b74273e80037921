"""Every input that a figure rests on, with its source and grade."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from reports import numbers
from reports.cells import Cells
from reports.document import GRADE_MEANINGS, Block, Cell, Facts, GradeMark, Heading, Paragraph, Section, Table
from reports.explanation import INPUT_COLUMNS, term_row
from tco.case import Case
from tco.results import Option, Result
from tco.trace import Node
from tco.wording import listed

Use = tuple[Option, int]


def build(case: Case, result: Result) -> Section:
    return Section("assumptions", "Assumptions and sources", _blocks(Cells(case, result)))


def _blocks(cells: Cells) -> Iterator[Block]:
    rfp = cells.case.rfp
    yield Paragraph(
        f"Offers are compared in {rfp.currency} as they stood on {numbers.day(rfp.as_of)}, over {rfp.months} "
        f"months of service from {numbers.day(rfp.start)}. A month has 730 hours. "
        f"The discount rate is {numbers.percent(rfp.discount_rate, 6)} a year."
    )
    yield from _input_tables(cells)
    if cells.case.benchmarks:
        files: list[list[Cell]] = [
            [name, str(len(benchmark.runs)), benchmark.sha256 or "not recorded"]
            for name, benchmark in cells.case.benchmarks.items()
        ]
        yield Table(["File", "Runs", "SHA-256 of the original"], files, "Benchmark files")
    yield Heading("Grades, strongest first", minor=True)
    yield Facts([(GradeMark(grade).text.capitalize(), meaning) for grade, meaning in GRADE_MEANINGS.items()])


def _input_tables(cells: Cells) -> Iterator[Table]:
    """One for each record of the case, since two sites or workloads label their inputs alike."""
    case = cells.case
    captions = {
        "rfp.": "The RFP's terms",
        **{f"workloads.{workload.id}.": f"Workload {workload.id}" for workload in case.workloads},
        **{f"sites.{site.id}.": f"Site {site.name or site.id}" for site in case.sites},
        **{f"offers.{offer.id}.": f"Offer {offer.id}, from {offer.vendor}" for offer in case.offers},
        "": "Other inputs",
    }
    rows: dict[str, list[list[Cell]]] = defaultdict(list)
    for node, uses in sorted(_uses(cells).items(), key=lambda item: _place(item[0])):
        owner = max((prefix for prefix in captions if node.key.startswith(prefix)), key=len)
        workloads = {option.workload for option, _ in uses}
        is_evidence = ".evidence." in node.key and len(case.workloads) > 1
        rows[owner].append(
            term_row(cells, *uses[0], f"for {listed(sorted(workloads))}" if is_evidence else "")
        )
    for prefix, caption in captions.items():
        if rows[prefix]:
            yield Table(INPUT_COLUMNS, rows[prefix], caption)


def _uses(cells: Cells) -> dict[Node, list[Use]]:
    uses: dict[Node, list[Use]] = defaultdict(list)
    for option in cells.result.options:
        for index, node in enumerate(option.trace.nodes):
            if node.kind == "input":
                uses[node].append((option, index))
    return uses


def _place(node: Node) -> tuple[float, bool]:
    """Price lines in the quote's order, then terms, then evidence."""
    line = re.search(r"\.lines\.(\d+)", node.key)
    return int(line[1]) if line else math.inf, ".evidence." in node.key
