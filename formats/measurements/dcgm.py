"""The output of `dcgmi dmon`: columns parted by spaces, a header that repeats, and no clock."""

import re

from formats.source import Source
from formats.tables import Row, Table
from formats.tables.delimited import TextSheet
from tco.problems import BadInput
from tco.words import say

_HEADER = re.compile(r"^[^\S\n]*#[^\S\n]?Entity((?:[^\S\n]+\w+)+)[^\S\n]*$", re.MULTILINE)
_ROW = re.compile(r"^[^\S\n]*GPU\s\d", re.MULTILINE)
_FIELDS = {"POWER": "power", "FBUSD": "memory", "FBTTL": "capacity", "TMPTR": "temperature", "GPUTL": "busy"}


def recognises(source: Source) -> bool:
    header = _HEADER.search(source.text[:4000])
    return bool(header and _FIELDS.keys() & header[1].split())


def table_in(source: Source) -> Table:
    """As a table with the same line numbers. Slices of a GPU repeat its power, so only whole GPUs count."""
    header = _HEADER.search(source.text)
    assert header
    titles, above = header[1].split(), source.text.count("\n", 0, header.start())
    if _ROW.search(source.text, 0, header.start()):
        raise BadInput(
            source.name, say("Has readings above its first whole header. Copy the log from its start.")
        )
    lines = [""] * above + ["\t".join(["GPU", *titles])]
    for number, line in enumerate(source.text[header.end() :].split("\n")[1:], above + 2):
        cells = line.split()
        is_gpu, again = cells[:1] == ["GPU"], _HEADER.match(line)
        if (is_gpu and len(cells) != len(titles) + 2) or (again and again[1].split() != titles):
            raise BadInput(
                source.at(say("line {0}", number)),
                say("Has other columns than the first header, so the log is cut off or mixed."),
            )
        lines.append("\t".join(cells[1:]) if is_gpu else "")
    columns = {_FIELDS[title]: column for column, title in enumerate(titles, 1) if title in _FIELDS}
    sheet = TextSheet(source.name, "\n".join(lines), "\t")
    return Table(sheet, Row(above + 1, ["GPU", *titles]), {"device": 0, **columns})
