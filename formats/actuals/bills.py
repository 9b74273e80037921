"""FOCUS bills and AWS's Cost and Usage Report, as CSV, gzipped CSV or Parquet. Rows are summed in batches."""

import csv
import datetime
import gzip
import io
import json
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation, localcontext
from functools import lru_cache, reduce
from typing import Any, ClassVar, NamedTuple, Self

from formats.base import Reading
from formats.dates import is_day_first, read_date
from formats.fields import printable
from formats.source import Source
from formats.tables import read_decimal
from tco.numbers import exact
from tco.problems import BadInput
from tco.words import cause_of, joined, say

MAX_ROWS = 20_000_000
_COLUMNS = {
    "cost": ("billedcost", "lineitemnetunblendedcost", "lineitemunblendedcost"),
    "currency": ("billingcurrency", "lineitemcurrencycode"),
    "period": ("billingperiodstart", "billbillingperiodstartdate"),
    "start": ("chargeperiodstart", "lineitemusagestartdate"),
    "end": ("chargeperiodend", "lineitemusageenddate"),
    "account": ("subaccountid", "lineitemusageaccountid", "billingaccountid"),
    "category": ("chargecategory", "lineitemlineitemtype"),
    "correction": ("chargeclass",),
    "item": ("chargedescription", "lineitemlineitemdescription", "servicename"),
    "unit": ("pricingunit", "consumedunit"),
    "quantity": ("pricingquantity", "lineitemusageamount", "consumedquantity"),
    "tags": ("tags", "resourcetags"),
}
_HEAD_BYTES, _BLOCK_BYTES = 2**16, 2**22
_TOP_ROWS = 12
_BLANKS = ("", "NULL", "null")
_DAY = r"^(\d{4}-\d\d-\d\d|\d+[/.]\d+[/.]\d+).*$"


class Charge(NamedTuple):
    """What rows have in common when they are summed."""

    month: str
    """Of the bill, such as 2026-03. A correction is in the month that it corrects."""
    currency: str
    account: str
    tags: frozenset[str]
    """Each as key=value."""
    category: str
    item: str
    unit: str
    corrected_in: str


@dataclass
class Sum:
    cost: Decimal = Decimal(0)
    quantity: Decimal = Decimal(0)
    first: datetime.date = datetime.date.max
    last: datetime.date = datetime.date.min

    def add(self, other: "Sum") -> None:
        self.cost += other.cost
        self.quantity += other.quantity
        self.first, self.last = min(self.first, other.first), max(self.last, other.last)


@dataclass(frozen=True, kw_only=True)
class Billing(Reading):
    kind: ClassVar[str] = "billing"
    rows: int
    charges: Mapping[Charge, Sum] = field(repr=False)

    def facts(self) -> dict[str, Any]:
        sums: dict[str, Decimal] = defaultdict(Decimal)
        with localcontext(prec=80):
            for charge, each in self.charges.items():
                sums[charge.currency] += each.cost
            shown = {code: f"{amount.normalize():f}" for code, amount in sums.items()}
        if len(shown) > 1:
            return {"rows": self.rows, "currency": None, "billed_cost": None, "by_currency": shown}
        code, amount = next(iter(shown.items()))
        return {"rows": self.rows, "currency": code or None, "billed_cost": amount}

    @classmethod
    def joined(cls, folder: str, parts: Mapping[str, Self]) -> Self:
        charges: dict[Charge, Sum] = defaultdict(Sum)
        seen: dict[str, Self] = {}
        for name, part in parts.items():
            if twin := next((key for key, one in seen.items() if one.charges == part.charges), None):
                raise BadInput(folder, say("{0} and {1} hold the same rows. Remove one.", twin, name))
            seen[name] = part
            with localcontext(prec=80):
                for charge, each in part.charges.items():
                    charges[charge].add(each)
        formats = joined(dict.fromkeys(part.format for part in parts.values()))
        return cls(format=formats, rows=sum(part.rows for part in parts.values()), charges=dict(charges))


def _plain(title: str) -> str:
    return re.sub(r"[^a-z0-9]", "", title.lower())


def _header(source: Source) -> tuple[list[str], str, int]:
    """With the separator, which Parquet lacks, and the count of lines above it."""
    content = source.content
    if content.startswith(b"PAR1"):
        import pyarrow.parquet  # Only a bill pays for loading it.

        with suppress(pyarrow.ArrowException, OSError, ValueError):
            return pyarrow.parquet.read_schema(pyarrow.BufferReader(content)).names, "", 0
        return [], "", 0
    head = content[:_HEAD_BYTES]
    if content.startswith(b"\x1f\x8b"):
        with suppress(zlib.error):
            head = zlib.decompressobj(31).decompress(head, _HEAD_BYTES)
    for above, line in enumerate(Source(source.name, head).text.split("\n", _TOP_ROWS)[:_TOP_ROWS]):
        if "cost" in line.lower():
            separator = max(",;\t|", key=line.count)
            with suppress(csv.Error):
                if "cost" in _columns(titles := next(csv.reader([line], delimiter=separator))):
                    return titles, separator, above
    return [], "", 0


def _columns(titles: Sequence[str]) -> dict[str, str]:
    known = {_plain(title): title for title in titles}
    found = {key: next((known[n] for n in names if n in known), "") for key, names in _COLUMNS.items()}
    return {key: title for key, title in found.items() if title}


def recognises(source: Source) -> bool:
    columns = _columns(_header(source)[0])
    return "cost" in columns and bool(columns.keys() & {"currency", "period", "start", "category"})


def read(source: Source) -> Billing:
    import pyarrow

    titles, separator, above = _header(source)
    columns = _columns(titles)
    if gross := [title for title in titles if _plain(title) == "lineitemunblendedcost"]:
        columns["gross"] = gross[0]
    for title in titles:
        if tag := re.fullmatch(r"resourceTags/(?:user:)?(.+)|resource_tags_(?:user_)?(.+)", title):
            columns[f"tag:{tag[1] or tag[2]}"] = title
    sums: dict[tuple[str, ...], Sum] = defaultdict(Sum)
    keys = [key for key in columns if key not in ("cost", "gross", "quantity")]
    rows, blank, empty = 0, 0, 0
    try:
        with localcontext(prec=80):
            for batch in _batches(source, separator, above, list(dict.fromkeys(columns.values()))):
                lacking = _add(source, batch, columns, keys, above + rows + 1 + bool(separator), sums)
                blank, empty = blank + lacking[0], empty + lacking[1]
                if (rows := rows + batch.num_rows) > MAX_ROWS:
                    message = say("Has more than the limit of {0} rows. Split the file.", exact(MAX_ROWS))
                    raise BadInput(source.name, message)
            if rows == blank:
                raise BadInput(source.name, say("Has a header and no rows."))
            charges = _charges(source, keys, sums)
    except (pyarrow.ArrowException, OSError, EOFError, zlib.error) as error:
        cause = printable(str(error).partition("\n")[0][:90])
        raise BadInput(source.name, say("Is damaged or cut off ({0}). Export it again.", cause)) from None
    rows, blank = rows - empty, blank - empty
    warnings = [say("Rows with no cost: {0}.", blank)] if blank else []
    if len({charge.currency for charge in charges}) > 1:
        warnings.append(say("It is in several currencies, so it has no one sum."))
    name = "FOCUS" if _plain(columns["cost"]) == "billedcost" else "AWS Cost and Usage Report"
    return Billing(format=name, rows=rows, charges=charges, warnings=tuple(warnings))


def _batches(source: Source, separator: str, above: int, titles: list[str]) -> Iterator[Any]:
    import pyarrow.csv
    import pyarrow.parquet

    content = source.content
    if not separator:
        file = pyarrow.parquet.ParquetFile(pyarrow.BufferReader(content))
        yield from file.iter_batches(columns=titles, use_threads=False)
        return
    if content.startswith(b"\x1f\x8b"):
        stream: Any = gzip.GzipFile(fileobj=io.BytesIO(content))
    else:
        content = source.text.encode() if b"\0" in content[:64] else content
        stream = pyarrow.BufferReader(re.sub(rb"\n[ \t]+(?=[\r\n]|\Z)", b"\n", content))
    yield from pyarrow.csv.open_csv(
        stream,
        pyarrow.csv.ReadOptions(use_threads=False, block_size=_BLOCK_BYTES, skip_rows=above),
        pyarrow.csv.ParseOptions(delimiter=separator, newlines_in_values=True),
        pyarrow.csv.ConvertOptions(
            include_columns=titles, column_types=dict.fromkeys(titles, pyarrow.binary())
        ),
    )


def _texts(column: Any) -> Any:
    """Null where it is blank."""
    import pyarrow
    import pyarrow.compute as pc

    if pyarrow.types.is_nested(column.type):
        cells = column.to_pylist(maps_as_pydicts="lossy")
        return pyarrow.array([json.dumps(each, default=str) if each else None for each in cells], "string")
    if pyarrow.types.is_timestamp(column.type):
        column = column.cast(pyarrow.timestamp(column.type.unit))
    try:
        texts = column.cast("string")
    except pyarrow.ArrowInvalid:
        texts = pyarrow.array([each.decode(errors="windows-1252") for each in column.to_pylist()], "string")
    texts = pc.utf8_trim_whitespace(texts)
    return pc.if_else(pc.is_in(texts, pyarrow.array(_BLANKS)), None, texts)


def _amounts(source: Source, texts: Any, title: str, first_row: int) -> Any:
    import pyarrow

    kind = pyarrow.decimal256(70, 40)
    with suppress(pyarrow.ArrowInvalid):
        return texts.cast(kind)
    amounts, cells = list[Decimal | None](), texts.to_pylist()
    mark = "," if any(cell and re.search(r",(\d{1,2}|\d{4,})$", cell) for cell in cells) else "."
    for row, cell in enumerate(cells, first_row):
        try:
            text = (cell or "").replace("$", "").strip()
            amount = None if not text else Decimal(text) if "e" in text.lower() else read_decimal(text, mark)
            if amount is not None and not abs(amount) < 10**20:
                raise ValueError(text)
            amounts.append(None if amount is None else round(amount, 40))
        except (ValueError, InvalidOperation):
            place = source.at(joined((say("row {0}", row), title)))
            raise BadInput(place, say("{0} is not an amount.", repr(cell[:40]))) from None
    return pyarrow.array(amounts, kind)


def _add(
    source: Source,
    batch: Any,
    columns: Mapping[str, str],
    keys: list[str],
    first_row: int,
    sums: dict[tuple[str, ...], Sum],
) -> tuple[int, int]:
    """Gives the count of rows with no cost, and of those with nothing at all."""
    import pyarrow
    import pyarrow.compute as pc

    cells = {key: _texts(batch[title]) for key, title in columns.items()}
    if "gross" in cells:  # AWS leaves the net cost blank where there is no discount.
        cells["cost"] = pc.coalesce(cells["cost"], cells.pop("gross"))
    for key in cells.keys() & {"cost", "quantity"}:
        cells[key] = _amounts(source, cells[key], columns[key], first_row)
    for key in cells.keys() & {"period", "start", "end"}:
        coded = cells[key].dictionary_encode()
        cells[key] = pc.replace_substring_regex(coded.dictionary, _DAY, r"\1").take(coded.indices)
    summed = [key for key in ("cost", "quantity") if key in cells]
    groups = pyarrow.table(cells).group_by(keys, use_threads=False).aggregate([(k, "sum") for k in summed])
    named = zip(*(pc.fill_null(groups[key], "").to_pylist() for key in keys), strict=True)
    amounts = zip(*(groups[f"{key}_sum"].to_pylist() for key in summed), strict=True)
    for name, (cost, *quantity) in zip(named, amounts, strict=True):
        each = sums[name]
        each.cost += cost or 0
        each.quantity += sum(filter(None, quantity))
    empty = reduce(pc.and_, map(pc.is_null, cells.values()))
    return cells["cost"].null_count, empty.true_count


@lru_cache(4096)
def _tags(text: str) -> frozenset[str]:
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text if text.startswith("{") else f"{{{text}}}"), dict):
            return frozenset(f"{re.sub('^user[:_]', '', key)}={value}" for key, value in data.items())
    return frozenset()


def _charges(source: Source, keys: list[str], sums: Mapping[tuple[str, ...], Sum]) -> dict[Charge, Sum]:
    dated = [at for at, key in enumerate(keys) if key in ("period", "start", "end")]
    written = {name[at] for name in sums for at in dated} - {""}
    whole = {text: re.sub(r"^(\d+[/.]\d+[/.])(\d\d)$", r"\g<1>20\2", text) for text in written}
    day_first = is_day_first(whole.values())
    if day_first is None:  # A billing period starts on the first.
        day_first = any(re.match(r"0?1[/.](?!0?1\D)", text) for text in written)
    try:
        days = {text: read_date(full, day_first) for text, full in whole.items()}
    except ValueError as error:
        raise BadInput(source.name, cause_of(error)) from None
    at = keys.index("currency") if "currency" in keys else None
    currencies = {name[at].strip().upper() for name in sums if at is not None} - {""}
    charges: dict[Charge, Sum] = defaultdict(Sum)
    for name, each in sums.items():
        if not (any(name) or each.cost):
            continue
        row = defaultdict(str, zip(keys, name, strict=True))
        if len(currencies) == 1:
            (row["currency"],) = currencies
        period, start = days.get(row["period"]), days.get(row["start"])
        billed = f"{day:%Y-%m}" if (day := period or start) else ""
        late = start and row["correction"].lower() == "correction" and f"{start:%Y-%m}" < billed
        if start:
            each.first, each.last = start, days.get(row["end"], start)
        tags = _tags(row["tags"]) | {f"{k[4:]}={row[k]}" for k in keys if k.startswith("tag:") and row[k]}
        month, category = f"{start:%Y-%m}" if late else billed, row["category"].lower()
        same = (row["currency"].strip().upper(), row["account"], tags, category, row["item"], row["unit"])
        charges[Charge(month, *same, billed if late else "")].add(each)
    return dict(charges)
