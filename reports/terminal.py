"""The ranking as plain text, for the command line."""

import re
import textwrap
from collections.abc import Iterator

from reports.cells import Cells
from reports.document import Block, Bullets, Callout, Cell, Heading, Paragraph, Table
from reports.sections import costs, ranking, scores, targets, uncertainty
from tco.case import Case
from tco.results import Result

_WIDTH = 100


def plain(text: str) -> str:
    """Without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\N{NO-BREAK SPACE}]", " ", text)


def ranking_text(case: Case, result: Result) -> str:
    title = plain(case.rfp.title) + (" (demonstration data)" if case.rfp.demo else "")
    cells = Cells(case, result)
    first, *further = filter(None, (one.build(cells) for one in (ranking, scores, uncertainty, targets)))
    blocks = [*first.blocks, *(block for each in further for block in (Heading(each.title), *each.blocks))]
    notes = (note for _, options in cells.priced_lots() for note in costs.cautions(cells, options))
    blocks.append(Bullets(list(dict.fromkeys(notes))))
    return "\n\n".join([title, *filter(None, ("\n".join(_lines(block)) for block in blocks))])


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Heading():
            yield plain(block.text)
            yield "-" * min(len(block.text), _WIDTH)
        case Callout():
            yield from _wrapped(block.text)
            yield from _wrapped(block.detail)
        case Paragraph():
            yield from _wrapped(block.text)
        case Bullets():
            for item in block.items:
                yield from _wrapped(f"- {item}", indent="  ")
        case Table():
            yield from _table(block)


def _wrapped(text: str, indent: str = "") -> list[str]:
    return textwrap.wrap(plain(text), _WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def _text(cell: Cell) -> str:
    return plain(cell if isinstance(cell, str) else cell.text)


def _table(table: Table) -> Iterator[str]:
    yield from _wrapped(table.caption)
    rows = [[_text(cell) for cell in row] for row in (table.columns, *table.rows, table.total) if row]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [
        f"{'>' if numeric else '<'}{width}" for (_, numeric), width in zip(table.head, widths, strict=True)
    ]
    for row in rows:
        yield "  ".join(map(format, row, formats)).rstrip()
