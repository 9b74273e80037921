"""Filtering and sorting: by the database for a queryset, which may be long, and here for anything else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db.models import F, Q, QuerySet

from core.tables.columns import Column, order_of
from tco.spelling import folded


class Listed:
    def __init__(self, rows: Iterable[Any]) -> None:
        self.rows = list(rows)

    def count(self) -> int:
        return len(self.rows)

    def sorts(self, column: Column) -> bool:
        return True

    def choices(self, column: Column) -> set[Any]:
        return {column.value(row) for row in self.rows}

    def matching(self, columns: Sequence[Column], words: list[str], chosen: Mapping[str, str]) -> "Listed":
        rows = self.rows
        for column in columns:
            if column.name in chosen:
                rows = [row for row in rows if f"{column.value(row)}" == chosen[column.name]]
        if not words:
            return Listed(rows)
        wanted = [folded(word) for word in words]
        texts = (folded(" ".join(str(column.worded(row) or "") for column in columns)) for row in rows)
        return Listed(row for row, text in zip(rows, texts, strict=True) if all(w in text for w in wanted))

    def ordered(self, column: Column, descending: bool) -> list[Any]:
        """A missing value is neither the least nor the most, so it comes last both ways."""
        stated = [row for row in self.rows if column.value(row) is not None]
        stated.sort(key=lambda row: order_of(column.worded(row)), reverse=descending)
        return stated + [row for row in self.rows if column.value(row) is None]


class Queried:
    """Only the columns that are paths sort and filter."""

    def __init__(self, rows: QuerySet[Any]) -> None:
        self.rows = rows

    def count(self) -> int:
        return self.rows.count()

    def sorts(self, column: Column) -> bool:
        return isinstance(column.source, str)

    def choices(self, column: Column) -> set[Any]:
        return set(self.rows.order_by().values_list(str(column.source), flat=True).distinct())

    def matching(self, columns: Sequence[Column], words: list[str], chosen: Mapping[str, str]) -> "Queried":
        rows, texts = self.rows, [column for column in columns if self.sorts(column) and not column.numeric]
        for column in texts:
            if column.name in chosen:
                rows = rows.filter(**{f"{column.source}__iexact": chosen[column.name]})
        for word in words:
            anywhere = Q(pk__in=[])
            for column in texts:
                codes = [code for code, text in column.words.items() if folded(word) in folded(str(text))]
                anywhere |= Q(**{f"{column.source}__icontains": word}) | Q(**{f"{column.source}__in": codes})
            rows = rows.filter(anywhere)
        return Queried(rows)

    def ordered(self, column: Column, descending: bool) -> QuerySet[Any]:
        key = F(str(column.source))
        return self.rows.order_by(key.desc(nulls_last=True) if descending else key.asc(nulls_last=True), "pk")
