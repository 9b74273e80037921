"""A quote with no table: an order's fields, a list of sums or a letter, as a table's rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import product, takewhile
from typing import NamedTuple

from formats.quotes import prose, words
from formats.quotes.currencies import MONEY
from formats.quotes.headers import has_prices, key_of, keys_in
from formats.quotes.heading import TERM
from formats.quotes.prices import digits_of, is_whole
from formats.tables import Typed, plain
from formats.tables.numbers import meanings
from formats.tables.sheet import BRACKETS
from tco.units import HOURS_PER_MONTH

_MOST_LINES = 2_000
_MOST_RATES = 8
_ALIKE = {"name": "description", "price": "unit_price", "net_price": "unit_price"}
_COUNT = re.compile(r"((total|number of|no of|numero de) )?(gpus|nodes|nodos|servers|instances)|\w+ count")
_LEADING = re.compile(r"(\d[\d,.]*)(?: ?[x×]|pcs?|ea)?(?: (.*))?")
_RATE = re.compile(
    rf"(?i)(?:{MONEY.pattern}) ?(?:/|per |por |an? )[\w/ -]{{0,20}}?\b(hour|hr|hora|month|mo|mes|mês)\b"
)
_MACHINES = re.compile(
    r"(?i)(?<![\w.,$])\d[\d,]*(?: ?[x×])? (?:[\w-]+ ){0,4}?(gpus|nodes|servers|nodos|servidores"
    r"|[ABH]\d00s?\b(?! (?!at |@)))"
)
_WHOLE = re.compile(rf"(?i)\b(total|tcv|contract value)\b[^$\d]{{0,40}}?({MONEY.pattern})")
_A_MONTH = re.compile(r"(?i) ?(/|per |por |al )(month|mo|mes|mês)\.?")
_A_MACHINE = re.compile(r"\b(nodes?|nodos?|servers?|servidor(es)?|instances?|systems?|racks?)\b")
_WITH_CENTS = re.compile(r"-?[\d.,]+[.,]\d\d").fullmatch
_LEADER = re.compile(r"[\s.…_]{4,}")


class Found(NamedTuple):
    at: int
    """The index of the line that it stands on."""
    cells: list[str]


class _Field(NamedTuple):
    at: int
    label: str
    value: str


def is_figure(text: str) -> bool:
    return bool(meanings(digits_of(text)))


def _fields(lines: Sequence[Sequence[str]]) -> Iterator[_Field]:
    """A line may hold two, side by side."""
    for at, line in enumerate(lines[:_MOST_LINES]):
        cells = [x.strip(" -*•") for cell in line for x in re.split(r":(?:\s|$)", cell[:400], maxsplit=1)]
        cells = list(filter(None, cells))
        if len(cells) in (2, 4, 6, 8) and not is_figure(cells[0]):
            yield from (_Field(at, *cells[start : start + 2]) for start in range(0, len(cells), 2))


def _key(field: _Field) -> str | None:
    label = plain(field.label)
    key = "quantity" if _COUNT.fullmatch(label) else key_of(BRACKETS.sub("", field.label))
    if key is None and re.search(r"\b(rate|fee|tarifa)\b", label) and words.PERIODS.search(label):
        key = "unit_price"
    elif words.TOTAL.search(label) and key != "quantity":
        key = None if words.MONTHLY.search(label) or words.HOURLY.search(label) else "amount"
    elif re.fullmatch(TERM, label):
        key = "months"
    key = _ALIKE.get(key or "", key)
    is_valid = {
        "description": not is_figure(field.value),
        "quantity": _LEADING.fullmatch(field.value),
        "unit_price": MONEY.match(field.value) or is_figure(field.value),
        "months": words.term_months_of(field.value) or is_figure(field.value),
        "amount": MONEY.match(field.value) or is_figure(field.value),
    }
    return key if is_valid.get(key or "") else None


def from_fields(lines: Sequence[Sequence[str]]) -> list[Found]:
    """ "Quantity: 64" over "Rate: $2.15". A field that comes again begins the next item."""
    fields = list(_fields(lines))
    items: list[dict[str, _Field]] = [{}]
    is_charged = False
    for field in fields:
        key = _key(field)
        if key == "unit_price" and _follows_from(items[-1].get(key), field):
            continue
        is_charged = key != "unit_price" and (is_charged or (not key and _is_about_money(field)))
        if key and not (key == "amount" and (key in items[-1] or not items[-1] or is_charged)):
            items += [{}] * (key in items[-1] and "unit_price" in items[-1])
            items[-1].setdefault(key, field)
    items = [item for item in items if {"quantity", "unit_price"} <= item.keys()]
    if not items:
        return []
    used = {field for item in items for field in item.values()}
    # Each item's amount is its own, and the one after the last may be the total.
    if len(items) > 1 and "amount" not in items[0] and "amount" in items[-1]:
        used.remove(items[-1].pop("amount"))
    found = [Found(items[0]["quantity"].at, _titles(items))]
    found += [Found(item["unit_price"].at, _cells(item, lines, fields)) for item in items]
    own = items[0].get("amount") if len(items) == 1 else None
    sums = [x for x in fields if (x not in used or x is own) and x.at > found[0].at and _is_about_money(x)]
    rows = [Found(x.at, [x.label, "", "", "", _money_in(x.value)]) for x in sums]
    if not (own or _has_total(rows)):
        rows += _unread(lines, {x.at for x in (*used, *sums)}, found[1].cells[3])
    return found + rows


def _follows_from(rate: _Field | None, fee: _Field) -> bool:
    """What an hourly rate comes to in a month is no second item."""
    is_hourly = rate and words.HOURLY.search(plain(f"{rate.label} {rate.value}"))
    return bool(is_hourly and words.MONTHLY.search(plain(fee.label)) and len(fee.label.split()) < 3)


def _unread(lines: Sequence[Sequence[str]], read: set[int], term: str) -> Iterator[Found]:
    """With no total to miss it, any other sum is a line: priced if it is a plain monthly fee."""
    for at, line in enumerate(lines[:_MOST_LINES]):
        text = " ".join(line)[:400]
        is_other = any(x.search(plain(text)) for x in (words.PREPAID, words.PAYMENT, words.LIST))
        if at not in read and not is_other and (money := MONEY.search(text)):
            label = text[: money.start()].strip(" :-")
            is_fee = _A_MONTH.fullmatch(text, money.end()) and not key_of(label)
            yield Found(
                at, [label, "1", f"{money[0]} per month", term, ""] if is_fee else [text, "1", "", "", ""]
            )


def _titles(items: list[dict[str, _Field]]) -> list[str]:
    contract = any(words.CONTRACT.match(plain(x["amount"].label)) for x in items if "amount" in x)
    return ["Description", "Quantity", "Unit price", "Term", "Contract value" if contract else "Amount"]


def _cells(item: dict[str, _Field], lines: Sequence[Sequence[str]], fields: list[_Field]) -> list[str]:
    count, price = _LEADING.fullmatch(item["quantity"].value), item["unit_price"]
    assert count
    figure = _money_in(price.value)
    said = plain(f"{price.label} {price.value.removeprefix(figure).partition('(')[0]}")
    periods = {"hour": words.HOURLY, "month": words.MONTHLY, "year": words.YEARLY}
    per = [name for name, period in periods.items() if period.search(words.without_terms(said))][:1]
    if re.search(r"\bgpu\b", said):
        per.insert(0, "GPU")
    description = item["description"].value if "description" in item else _heading(item, lines, fields)
    above = (" ".join(line) for line in reversed(lines[: price.at]))
    option = next((x for x in above if words.ALTERNATIVE.match(plain(x))), None)
    if count[2] and len(count[2].split()) > 1 and count[2] not in description:
        description = f"{description}: {count[2]}" if "description" in item else count[2]
    if option and not words.ALTERNATIVE.match(plain(description)):
        description = f"{option.rstrip(':')}: {description}"
    term, amount = (item[key].value if key in item else "" for key in ("months", "amount"))
    quantity = count[1]
    if "GPU" in per and not amount:
        counted = f"{item['quantity'].label} {item['quantity'].value}"
        quantity = _accelerators(quantity, plain(counted), plain(description.replace("×", "x")))
    return [
        description,
        quantity,
        " per ".join([figure, *filter(None, [" ".join(per)])]),
        term,
        _money_in(amount),
    ]


def _accelerators(count: str, counted: str, description: str) -> str:
    """For a rate per GPU. Empty where it may count machines, and nothing says what they hold."""
    each = re.search(r"\b([248]) ?(?:x|gpus (?:each|per))", f"{counted.partition(count)[2]} {description}")
    if not _A_MACHINE.search(counted):
        return "" if "gpu" not in counted and (each or _A_MACHINE.search(description)) else count
    if each and count.isdecimal():
        return str(int(count) * int(each[1]))
    whole = re.search(r"\b(\d{2,}) gpus\b(?! (each|per))", counted)
    return whole[1] if whole else ""


def _heading(item: dict[str, _Field], lines: Sequence[Sequence[str]], fields: list[_Field]) -> str:
    """With no field for it: the first row under a header, or else what stands above the figures."""
    first = min(field.at for field in item.values())
    headers = [at for at in range(first - 1) if len(lines[at]) > 2 and has_prices(keys_in(lines[at]))]
    if headers:
        return max(lines[headers[-1] + 1], key=len)
    worded = {field.at for field in fields}
    above: list[str] = []
    while first - 1 in worded and len(above) < 2:
        above.insert(0, next(x.value for x in fields if x.at == first - 1))
        first -= 1
    before = takewhile(lambda at: at not in worded, range(first - 1, max(first - 3, -1), -1))
    titles = [" ".join(lines[at]) for at in before][::-1]
    return (
        ", ".join(above or [x for x in titles if not x.endswith((",", ":")) and " " in x])
        or item["quantity"].value
    )


def _money_in(text: str) -> str:
    return found[0] if (found := MONEY.match(text)) else text


def _is_about_money(field: _Field) -> bool:
    """A payment is no part of the price. Any other sum that is listed may be."""
    label = plain(field.label)
    if any(x.search(label) for x in (words.PREPAID, words.PAYMENT, words.LIST)) or _COUNT.fullmatch(label):
        return False
    if words.TOTAL.search(label) or words.SUBTOTAL.search(label) or words.CONTRACT.match(label):
        return is_figure(_money_in(field.value))
    is_rate = words.MONTHLY.search(label) or words.HOURLY.search(label)
    is_fee = words.ONCE.search(label) and is_figure(field.value)
    return not is_rate and bool(is_fee or MONEY.fullmatch(field.value))


def from_list(lines: Sequence[Sequence[str]]) -> list[Found]:
    """Rows that each end in a sum of money, down to a total. Only that total shows them to be a quote."""
    found: list[Found] = []
    for at, line in enumerate(lines[:_MOST_LINES]):
        cells = [x for cell in line for x in _LEADER.split(cell[:400]) if x]
        is_typed = bool(line) and isinstance(line[-1], Typed)
        if is_typed and len(cells) == 1:
            above = lines[max(at - 2, found[-1].at + 1 if found else 0) : at]
            cells[:0] = filter(None, [", ".join(x for each in above for x in each)])
        if len(cells) < 2 or not (is_typed or MONEY.fullmatch(cells[-1]) or _WITH_CENTS(cells[-1])):
            continue
        label = max(cells[:-1], key=lambda cell: sum(map(str.isalpha, cell)))
        counts = [x for x in cells[:-1] if re.fullmatch(r"\d{1,5}([.,]00)? ?[x×]?", x)]
        prices = [x for x in cells[:-1] if x not in counts and is_figure(x) and "%" not in x]
        if prices and not counts:
            return []  # Its columns may be alternatives.
        itemised = [counts[-1], prices[-1]] if counts and prices else ["", ""]
        found.append(Found(at, [label.rstrip(":"), *itemised, line[-1] if is_typed else cells[-1]]))
    return [Found(found[0].at, prose.HEADER), *found] if _has_total(found[1:]) else []


def from_one_price(lines: Sequence[Sequence[str]]) -> list[Found]:
    """A list of parts with no prices, and one sum for them all. The first part names it."""
    titled = (at for at, x in enumerate(lines[:_MOST_LINES]) if {"description", "quantity"} <= {*keys_in(x)})
    start, sums = next(titled, None), [x for x in _fields(lines) if _is_about_money(x)]
    if (
        len(sums) == 1
        and _key(sums[0]) == "unit_price"
        and len(MONEY.findall(" ".join(map(" ".join, lines)))) == 1
    ):
        described = ", ".join([x.value for x in _fields(lines) if x.at < sums[0].at][-8:]) or " ".join(
            lines[0]
        )
        return [Found(sums[0].at, cells) for cells in (prose.HEADER, [described, "", "", sums[0].value])]
    sums = [x for x in sums if start is not None and x.at > start + 1]
    if start is None or not sums or _key(sums[0]) != "amount":
        return []
    if any(is_figure(x) and len(x) > 4 for cells in lines[start : sums[0].at] for x in cells[1:]):
        return []
    line = Found(start + 1, [max(lines[start + 1], key=len), "", "", _money_in(sums[0].value)])
    rows = (Found(x.at, [x.label, "", "", _money_in(x.value)]) for x in sums)
    return [Found(start, prose.HEADER), line, *rows]


def from_a_rate(sentences: Sequence[str]) -> list[Found]:
    """ "64 GPUs at $2.00 per hour for 12 months", if that is the only rate and term or gives the total."""
    rates = [(x, found[0]) for x in sentences for found in _RATE.finditer(x)]
    terms = set(filter(None, map(words.term_months_of, sentences)))
    totals = [found[2] for x in sentences if (found := _WHOLE.search(x))][:1]
    fits = [
        (sentence, rate, months, count)
        for (sentence, rate), months, total in product(rates[:_MOST_RATES], terms, totals)
        if (count := _count_that_gives(total, rate, months, sentences))
    ]
    if len(fits) == 1:
        said, rate, months, count = fits[0]
        named = next(x for x in (said, *sentences) if _names_the_count(x, count))
        terms, counts = {months}, [f"{count} GPUs" if "gpu" in rate.lower() else count]
    elif len(rates) == 1 and len(terms) <= 1:
        named, rate = said, _ = rates[0]
        counts = [found[0] for x in (said, *sentences) if (found := _MACHINES.search(x))][:1]
    else:
        return []
    fields = [["Description", named], *(["Quantity", x] for x in counts), ["Rate", rate]]
    fields += [["Term", f"{months} months"] for months in terms] + [["Contract value", x] for x in totals]
    return from_fields([*fields, *([x] for x in sentences if x != said)])


def _names_the_count(sentence: str, count: str) -> bool:
    return bool(re.search(rf"(?<![\w.,$]){count}(?: ?[x×])? (?!months|meses)[^\W\d]", sentence))


def _count_that_gives(total: str, rate: str, months: int, sentences: Sequence[str]) -> str | None:
    """One that the text names too."""
    periods = months * (HOURS_PER_MONTH if words.HOURLY.search(plain(rate)) else 1)
    pairs = product(*(meanings(digits_of(_money_in(x))).values() for x in (total, rate)))
    counts = (f"{n:.0f}" for whole, each in pairs if each > 0 and is_whole(n := whole / each / periods))
    return next((n for n in counts if any(_names_the_count(x, n) for x in sentences)), None)


def from_columns(lines: Sequence[Sequence[str]]) -> list[Found]:
    """Alternatives side by side, with a field to a row."""
    for start, line in enumerate(lines[:_MOST_LINES]):
        titles = [x for x in line if words.term_months_of(x) or words.ALTERNATIVE.match(plain(x))]
        if not (1 < len(titles) <= _MOST_RATES and len(line) - len(titles) < 2):
            continue
        own = list(takewhile(lambda x: len(x[1]) > 2, enumerate(lines[start + 1 : _MOST_LINES], start + 1)))
        if any(len(cells) != len(titles) + 1 for _, cells in own):
            continue
        found: list[Found] = []
        for number, title in enumerate(titles, 1):
            name = title if words.ALTERNATIVE.match(plain(title)) else f"Option {number}: {title}"
            fields = [*([cells[0], cells[number]] for _, cells in own), ["Term", title], ["Product", title]]
            if len(rows := from_fields(fields)) < 2:
                return []
            header, (at, cells) = rows[:2]
            found += [] if found else [Found(start, header.cells)]
            described = name if cells[0] == title else f"{name}: {cells[0]}"
            found += [Found(start, [name]), Found(own[at][0], [described, *cells[1:]])]
            found += [Found(own[x.at][0], x.cells) for x in rows[2:] if x.at < len(own)]
        return found
    return []


def from_matrix(lines: Sequence[Sequence[str]]) -> list[Found]:
    """Items side by side, with a row of prices and one of quantities. A total shows that all are bought."""
    figured = {at: x for at, x in enumerate(lines[:_MOST_LINES]) if len(x) > 1 and all(map(is_figure, x[1:]))}
    keys = {
        _ALIKE.get(key := key_of(BRACKETS.sub("", x[0])) or "", key): at
        for at, x in reversed(figured.items())
        if x[2:]
    }
    if not {"quantity", "unit_price"} <= keys.keys():
        return []
    own = [keys[key] for key in ("quantity", "unit_price", "amount") if key in keys]
    counts, prices = (lines[at][1:] for at in own[:2])
    titled = (x for x in lines[: min(own)] if len(x) >= len(prices) and not any(map(is_figure, x)))
    names = [x for x in next(titled, ()) if not words.is_the_total(plain(x))][-len(prices) :]
    amounts = lines[own[2]][1:] if own[2:] else [""] * len(prices)
    offs = (x[1:] for x in lines[min(own) : max(own)] if x[2:] and key_of(x[0]) == "discount")
    columns = names, counts, prices, amounts, next(offs, [""] * len(prices))
    items = [Found(own[1], list(cells)) for cells in zip(*columns, strict=False)]
    sums = [Found(at, [x[0], "", "", x[1]]) for at, x in figured.items() if at > max(own) and len(x) == 2]
    if not sums and own[2:] and len(lines[own[2]]) == len(prices) + 2:
        sums = [Found(own[2], ["Total", "", "", lines[own[2]][-1]])]
    return [Found(own[1], [*prose.HEADER, "Discount"]), *items, *sums] if items and _has_total(sums) else []


def from_letter(lines: Sequence[Sequence[str]]) -> list[Found]:
    """A document's sentences count only where their own figures hold, since any contract names sums."""
    texts = [" ".join(line) for line in lines[:_MOST_LINES]]
    ends = (text + ("\n\n" if text.endswith((".", ":", ",")) or len(text) < 60 else " ") for text in texts)
    found = []
    for sentence in prose.sentences("".join(ends)):
        if row := prose.priced_row(sentence):
            found.append(Found(next((at for at, x in enumerate(texts) if (row[3] or row[2]) in x), 0), row))
    is_proven = _has_total(found[1:]) or any(all(row.cells) for row in found)
    return [Found(found[0].at, prose.HEADER), *found] if is_proven else []


def _has_total(rows: Sequence[Found]) -> bool:
    return any(words.TOTAL.search(plain(row.cells[0])) for row in rows)
