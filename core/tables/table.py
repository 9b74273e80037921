from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import slugify

from core.spreadsheets import csv_download
from core.tables.columns import Column, order_of
from core.tables.rows import Listed, Queried
from tco.spelling import storable
from tco.words import english

ROWS_PER_PAGE = 50
ROWS_AT_A_GLANCE = 5
"""A table this short is easier to read than to filter."""
MOST_WORDS = 10


@dataclass(frozen=True)
class Heading:
    column: Column
    url: str
    """Empty if the column doesn't sort."""
    order: str


class Table:
    """A view returns `table.download() or render(...)`. A second table on one page needs a `prefix`."""

    def __init__(
        self,
        request: HttpRequest,
        title: str,
        rows: Iterable[Any],
        columns: Sequence[Column],
        *,
        prefix: str = "",
        stacks: bool = True,
    ) -> None:
        """On a phone each row becomes a block, or with `stacks` off the table scrolls sideways."""
        self.title, self.columns, self.prefix, self.stacks = title, columns, prefix, stacks
        self.id = f"table-{slugify(english(title))}"
        self._query = request.GET
        self._all = Queried(rows) if isinstance(rows, QuerySet) else Listed(rows)
        self.text = self._asked("q")
        self._chosen = {c.name: self._asked(c.name) for c in columns if c.choice and self._asked(c.name)}
        self._filter_names = ["q", "page", *(column.name for column in columns if column.choice)]

    def download(self) -> HttpResponse | None:
        """If asked for: every page of what the filters leave, in the order shown."""
        if self._asked("export") != "csv":
            return None
        rows = ([column.worded(row) for column in self.columns] for row in self._rows)
        return csv_download(
            f"{slugify(english(self.title))}.csv", [column.label for column in self.columns], rows
        )

    @cached_property
    def total(self) -> int:
        return self._all.count()

    @cached_property
    def page(self) -> "Page[Any]":
        return Paginator(self._rows, ROWS_PER_PAGE).get_page(self._asked("page"))

    @property
    def filtered(self) -> bool:
        return bool(self.text or self._chosen)

    @property
    def worth_filtering(self) -> bool:
        return self.filtered or self.total > ROWS_AT_A_GLANCE

    def headings(self) -> list[Heading]:
        headings, sort = [], self._asked("sort")
        for column in (column for column in self.columns if column.shown):
            order = {column.name: "ascending", f"-{column.name}": "descending"}.get(sort, "")
            url = self._url(sort=f"-{column.name}" if order == "ascending" else column.name, page=None)
            headings.append(Heading(column, url if self._all.sorts(column) else "", order))
        return headings

    def filters(self) -> list[tuple[Column, list[tuple[str, Any]], str]]:
        """Those that can narrow the table, each with its choices and the chosen one."""
        filters = []
        for column in (column for column in self.columns if column.choice):
            values = self._all.choices(column) - {None, ""}
            choices = {f"{value}": column.words.get(value, value) for value in values}
            if chosen := self._chosen.get(column.name, ""):
                choices.setdefault(chosen, chosen)
            if chosen or len(choices) > 1:
                filters.append((column, sorted(choices.items(), key=lambda c: order_of(c[1])), chosen))
        return filters

    def kept(self) -> list[tuple[str, str]]:
        """The rest of the query, which the filter form must send again."""
        own = {self.prefix + name for name in self._filter_names}
        return [(name, value) for name, values in self._query.lists() if name not in own for value in values]

    def links(self) -> dict[str, str]:
        page = self.page
        return {
            "clear": self._url(**dict.fromkeys(self._filter_names)),
            "export": self._url(export="csv", page=None),
            "previous": self._url(page=str(page.number - 1)) if page.has_previous() else "",
            "next": self._url(page=str(page.number + 1)) if page.has_next() else "",
        }

    @cached_property
    def _rows(self) -> Any:
        found = self._all.matching(self.columns, self.text.split()[:MOST_WORDS], self._chosen)
        sort = self._asked("sort")
        for column in self.columns:
            if column.name == sort.removeprefix("-") and found.sorts(column):
                return found.ordered(column, descending=sort.startswith("-"))
        return found.rows

    def _asked(self, name: str) -> str:
        # PostgreSQL refuses text that holds a NUL.
        return storable(self._query.get(self.prefix + name, ""), nul="").strip()[:200]

    def _url(self, **changes: str | None) -> str:
        query = self._query.copy()
        for name, value in changes.items():
            query.setlist(self.prefix + name, [] if value is None else [value])
        return f"?{query.urlencode()}#{self.id}"
