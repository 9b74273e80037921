"""OFAC's `sdn.csv` and `alt.csv`. Neither has a header, and `-0-` stands for a blank."""

import re
from collections.abc import Iterator

from formats.screening.listing import ONLY_ALIASES, ScreeningList, check_count, checked_name, tidy
from formats.source import Source
from formats.tables import Row, Sheet
from formats.tables.opening import candidates
from tco.problems import BadInput
from tco.screening.matcher import Entry
from tco.words import say

SOURCE = "Specially Designated Nationals (SDN) - Treasury Department"
_CUT_OFF = say("The row stops before its last column, so the file was cut off or damaged. Download it again.")
_BLANK = "-0-"
_SDN_WIDTH, _ALT_WIDTH = 12, 5
# OFAC keeps what it calls weak aliases in the remarks, not in alt.csv.
_WEAK_ALIAS = re.compile(r"\b[afn]\.k\.a\. '(.+?)'(?=[;.]|$)")


def _width(row: Row) -> int | None:
    cells = row.cells
    if len(cells) >= _ALT_WIDTH and cells[0].isdigit():
        if cells[1].isdigit() and cells[2].lower() in ("aka", "fka", "nka"):
            return _ALT_WIDTH
        if len(cells) >= _SDN_WIDTH and _BLANK in cells:
            return _SDN_WIDTH
    return None


def layout_of(source: Source) -> tuple[Sheet, int] | None:
    try:
        sheets = candidates(source)
    except BadInput:
        return None
    return next(
        ((sheet, width) for sheet in sheets for row in sheet.head[:5] if (width := _width(row))), None
    )


def _rows(sheet: Sheet, width: int) -> Iterator[tuple[str, list[str]]]:
    started = False
    for count, row in enumerate(sheet.rows()):
        # A title or a header may come first, but a damaged first entry must not pass for one.
        started = started or row.cells[0].isdigit() or _BLANK in row.cells
        if not started or row.cells[0] == "\x1a":
            continue
        check_count(place := sheet.at(row.number), count)
        if len(row.cells) < width or row.cells[width - 1] in ("-", "-0"):
            raise BadInput(place, _CUT_OFF)
        if not row.cells[0].isdigit() or any(row.cells[width:]):
            raise BadInput(place, say("Is not a row of this OFAC file. Download it again."))
        yield place, ["" if cell == _BLANK else cell for cell in row.cells]


def read(source: Source) -> ScreeningList:
    layout = layout_of(source)
    assert layout
    rows = list(_rows(*layout))
    if layout[1] == _ALT_WIDTH:
        aliases: dict[str, list[str]] = {}
        for place, cells in rows:
            aliases.setdefault(cells[0], []).append(checked_name(place, cells[3]))
        return ScreeningList(
            format="ofac-alt-csv", family="sdn", entries=(), loose_aliases=aliases, warnings=(ONLY_ALIASES,)
        )
    return ScreeningList(
        format="ofac-sdn-csv",
        family="sdn",
        entries=tuple(
            Entry(
                checked_name(place, cells[1]),
                SOURCE,
                aliases=tuple(_WEAK_ALIAS.findall(tidy(cells[11]))),
                remarks=tidy(cells[3]).replace("] [", "; "),
            )
            for place, cells in rows
        ),
        numbers=tuple(cells[0] for _, cells in rows),
        warnings=(say("Most aliases are missing. Give OFAC's alt.csv together with it."),),
    )
