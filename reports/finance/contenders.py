"""Opens a workload's figures with which of them is recommended, and which cannot win."""

from collections.abc import Iterator, Sequence

from reports.cells import Cells, why_unranked
from reports.document import Block, Bullets, Heading, Paragraph
from tco.recommendation import verdict
from tco.results import Option


def blocks(cells: Cells, options: Sequence[Option]) -> Iterator[Block]:
    if decided := verdict(cells.result, options[0].workload):
        yield Paragraph(decided)
    if unranked := [option for option in options if option.rank is None]:
        yield Heading("Not ranked", minor=True)
        yield Bullets([f"{cells.name(option)}: {why_unranked(option)}" for option in unranked])
