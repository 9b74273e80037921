"""Find a table under its titles, by the names that its columns go by."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from itertools import chain

from formats.base import Reader, Reading
from formats.source import Source
from formats.tables.opening import candidates
from formats.tables.sheet import BRACKETS, Row, Sheet, squeezed
from formats.tables.table import Table
from tco.problems import BadInput

Synonyms = Mapping[str, Collection[str]]
"""The headers of each column, best first. Case, accents and punctuation don't count."""
Required = Collection[str] | Callable[[Collection[str]], bool]
Tidy = Callable[[str], str]
"""Takes from a header what its synonyms leave out, such as a currency."""

_TIDIED_COLUMNS = 60
"""Tidying is slow, and a sheet with no header has every cell of its head tried."""

_Names = dict[str, tuple[int, str]]
"""Each synonym, squeezed, with its rank and its column's key."""


def table_reader(
    title: str, find: Callable[[Source], Table | None], read: Callable[[Table], Reading]
) -> Reader:
    def read_found(source: Source) -> Reading:
        table = find(source)
        assert table
        return read(table)

    return Reader(title, lambda source: find(source) is not None, read_found)


def find_table(source: Source, synonyms: Synonyms, required: Required) -> Table | None:
    """The first of `find_tables`. Cheap and never raises, so it suits `Reader.recognises`."""
    return next(iter(find_tables(source, synonyms, required)), None)


def find_tables(source: Source, synonyms: Synonyms, required: Required) -> list[Table]:
    """Each visible sheet's first header with the required columns: keys, or a test of the keys found."""
    try:
        return tables_in(candidates(source), synonyms, required)
    except BadInput:
        return []


def tables_in(
    sheets: Sequence[Sheet], synonyms: Synonyms, required: Required, tidy: Tidy | None = None
) -> list[Table]:
    names = _names(tuple((key, *group) for key, group in synonyms.items()))
    enough = required if callable(required) else set(required).issubset
    tables = []
    for sheet in (each for each in sheets if not each.hidden):
        if not tidy and names.keys().isdisjoint(chain.from_iterable(sheet.titles.values())):
            continue
        for row in sheet.head:
            if (columns := _columns(sheet, row, names, tidy)) and enough(columns.keys()):
                tables.append(Table(sheet, row, columns))
                break
    if tables and tables[0].sheet.separator:
        return [max(tables, key=lambda table: len(table.columns))]
    return tables


@cache
def _names(synonyms: tuple[tuple[str, ...], ...]) -> _Names:
    return {squeezed(name): (rank, key) for key, *group in synonyms for rank, name in enumerate(group)}


def _columns(sheet: Sheet, row: Row, names: _Names, tidy: Tidy | None) -> dict[str, int]:
    matches, titles = [], sheet.titles
    for column, cell in enumerate(row.cells):
        if cell in titles:
            whole, bare = titles[cell]
            if tidy and column < _TIDIED_COLUMNS and whole not in names:
                bare = squeezed(tidy(BRACKETS.sub("", cell)))
            if match := names.get(whole) or names.get(bare):
                matches.append((*match, column))
    return {key: column for _, key, column in sorted(matches, reverse=True)}
