"""The US Consolidated Screening List, as CSV and as JSON."""

import datetime
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from formats.screening.listing import ScreeningList, checked_name, merged, tidy
from formats.source import Source
from formats.tables import Table, find_table
from tco.numbers import exact
from tco.problems import BadInput
from tco.screening.matcher import Entry
from tco.words import joined, say

_REMARKS = ("programs", "license_requirement", "license_policy", "federal_register_notice")
_FIELDS = ("source", "name", "alt_names", "addresses", "address_countries", "end_date", *_REMARKS)
_HEADERS = {name: (name,) for name in _FIELDS}
_COUNTRY = re.compile(r"(?:^|,) ?([A-Z]{2})$")


def _entry(place: str, row: Mapping[str, Any]) -> Entry:
    def texts(key: str) -> list[str]:
        if isinstance(value := row.get(key) or "", str):
            return list(filter(None, map(tidy, value.split(";")))) if value else []
        if isinstance(value, list):
            items = [item.get("country") if isinstance(item, dict) else item for item in value]
            if all(isinstance(item, str) for item in items if item):
                return [text for item in items if item and (text := tidy(item))]
        raise BadInput(place, say("Its {0} is not text. Download the list again.", key))

    name, source = row.get("name"), joined(texts("source"), "; ")
    if not source:
        raise BadInput(place, say("The entry doesn't say which list it is on. Download the list again."))
    remarks = [joined(texts(key), "; ") for key in _REMARKS] + [f"→ {day}" for day in texts("end_date")]
    places = texts("addresses") + texts("address_countries")
    return Entry(
        name=checked_name(place, name if isinstance(name, str) else ""),
        source=source,
        aliases=tuple(alias.removeprefix("and ") for alias in texts("alt_names")),
        countries=tuple(found[1] for text in places if (found := _COUNTRY.search(text[-4:]))),
        remarks=joined(remarks, " · "),
    )


def table_in(source: Source) -> Table | None:
    return find_table(source, _HEADERS, ("source", "name", "alt_names"))


def read_csv(table: Table) -> ScreeningList:
    def entries() -> Iterator[Entry]:
        for grid in table.grids(table.columns.values()):
            for index, cells in enumerate(zip(*grid.columns.values(), strict=True)):
                yield _entry(grid.at(index), dict(zip(table.columns, cells, strict=True)))

    return ScreeningList(format="csl-csv", family="csl", entries=merged(table.sheet.file, entries()))


def _is_entry(row: object) -> bool:
    marks = {"alt_names", "source_list_url", "programs", "addresses", "federal_register_notice"}
    return isinstance(row, dict) and {"name", "source"} <= row.keys() and not marks.isdisjoint(row)


def is_json(source: Source) -> bool:
    whole = source.json
    if isinstance(whole, dict) and isinstance(rows := whole.get("results"), list):
        is_empty = not rows and whole.keys() <= {"results", "total"}
        return is_empty or "sources_used" in whole or any(map(_is_entry, rows[:20]))
    return source.has_json_row(_is_entry)


def read_json(source: Source) -> ScreeningList:
    whole = source.json if isinstance(source.json, dict) and "results" in source.json else {}
    rows = source.json_rows
    if whole:
        rows = [(say("entry {0}", n), row) for n, row in enumerate(whole["results"], 1)]
    if isinstance(total := whole.get("total"), int) and total > len(rows):
        message = say(
            "Holds {0} of the {1} entries that it counts. Download the whole list.",
            exact(len(rows)),
            exact(total),
        )
        raise BadInput(source.name, message)
    entries = (_entry(source.at(place), row if isinstance(row, dict) else {}) for place, row in rows)
    dated = None
    with suppress(ValueError):
        dated = datetime.date.fromisoformat(str(whole.get("search_performed_at"))[:10])
    return ScreeningList(format="csl-json", family="csl", entries=merged(source.name, entries), dated=dated)
