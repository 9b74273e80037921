"""The US Consolidated Screening List, as CSV and as JSON."""

import datetime
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from formats.base import Reader
from formats.screening.listing import CUT_OFF, ScreeningList, checked_name, merged, tidy
from formats.source import Source
from formats.tables import Table, find_table
from tco.problems import BadInput
from tco.screening.matcher import Entry

_REMARKS = ("programs", "license_requirement", "license_policy", "federal_register_notice")
_FIELDS = ("source", "name", "alt_names", "addresses", "address_countries", "end_date", *_REMARKS)
_HEADERS = {name: (name,) for name in _FIELDS}
_COUNTRY = re.compile(r"(?:^|,) ?([A-Z]{2})$")


def _entry(place: str, row: Mapping[str, Any]) -> Entry:
    def texts(key: str) -> list[str]:
        value = row.get(key) or []
        items = value.split(";") if isinstance(value, str) else value
        if isinstance(items, list):
            items = [item.get("country") if isinstance(item, dict) else item for item in items]
            if all(isinstance(item, str) for item in items if item):
                return [text for item in items if item and (text := tidy(item))]
        raise BadInput(place, f"Its {key} is not text. Download the list again.")

    name, source = row.get("name"), "; ".join(texts("source"))
    if not source:
        raise BadInput(place, "The entry doesn't say which list it is on. Download the list again.")
    remarks = ["; ".join(texts(key)) for key in _REMARKS] + [f"→ {day}" for day in texts("end_date")]
    places = texts("addresses") + texts("address_countries")
    return Entry(
        name=checked_name(place, name if isinstance(name, str) else ""),
        source=source,
        aliases=tuple(alias.removeprefix("and ") for alias in texts("alt_names")),
        countries=tuple(found[1] for text in places if (found := _COUNTRY.search(text))),
        remarks=" · ".join(filter(None, remarks)),
    )


def _table(source: Source) -> Table | None:
    return find_table(source, _HEADERS, ("source", "name", "alt_names"))


def _rows(table: Table) -> Iterator[Entry]:
    width = max(column for column, cell in enumerate(table.header.cells, 1) if cell)
    for row in table.rows():
        if table.sheet.separator and len(row.cells) < width:
            raise BadInput(table.at(row), CUT_OFF)
        if any(row.cells[width:]):
            raise BadInput(table.at(row), "Has more cells than the header. Check for a stray separator.")
        yield _entry(table.at(row), {key: row.cell(column) for key, column in table.columns.items()})


def _read_csv(source: Source) -> ScreeningList:
    table = _table(source)
    assert table
    return ScreeningList(format="csl-csv", family="csl", entries=merged(source.name, _rows(table)))


def _is_entry(row: object) -> bool:
    marks = {"alt_names", "source_list_url", "programs", "addresses", "federal_register_notice"}
    return isinstance(row, dict) and {"name", "source"} <= row.keys() and not marks.isdisjoint(row)


def _is_json(source: Source) -> bool:
    whole = source.json
    if isinstance(whole, dict) and isinstance(rows := whole.get("results"), list):
        return (
            "sources_used" in whole or any(map(_is_entry, rows[:20])) or whole.keys() <= {"results", "total"}
        )
    return source.has_json_row(_is_entry)


def _read_json(source: Source) -> ScreeningList:
    whole = source.json if isinstance(source.json, dict) and "results" in source.json else {}
    rows = [(f"entry {n}", row) for n, row in enumerate(whole["results"], 1)] if whole else source.json_rows
    if isinstance(total := whole.get("total"), int) and total > len(rows):
        message = f"Holds {len(rows):,} of the {total:,} entries that it counts. Download the whole list."
        raise BadInput(source.name, message)
    entries = (_entry(source.at(place), row if isinstance(row, dict) else {}) for place, row in rows)
    dated = None
    with suppress(ValueError):
        dated = datetime.date.fromisoformat(str(whole.get("search_performed_at"))[:10])
    return ScreeningList(format="csl-json", family="csl", entries=merged(source.name, entries), dated=dated)


CSV_READER = Reader("Consolidated Screening List CSV", lambda source: _table(source) is not None, _read_csv)
JSON_READER = Reader("Consolidated Screening List JSON", _is_json, _read_json)
