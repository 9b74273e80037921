"""An endpoint's further terms, from the other columns and rows of its table. What is unclear is left out."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from formats.prices import token_words as words
from formats.prices.token_terms import above_tokens, without_length
from formats.prices.tokens import ModelPrices
from formats.quotes.currencies import currencies_in
from formats.tables import plain
from formats.tables.numbers import meanings

_NUMBER = re.compile(r"\d(?:[\d.,]*\d)?")
_PERCENT = re.compile(r"(\d{1,2}(?:[.,]\d+)?) ?%")
_MONTHLY = re.compile(r"\b(month(ly)?|mo|mes|mensual|mensal)\b")
_HEDGED = re.compile(r"\b(up to|hasta|ate|no|not|sin|sem|nao)\b")
_SCALED = re.compile(r"(?i)\d\s?(x|×|%|k\b|m\b|mil|thousand)")
_TIERED = ("input", "output", "cached_input", "cache_write")


def rows_by_length(chosen: ModelPrices, rows: Iterable[ModelPrices]) -> dict[int, ModelPrices]:
    """The rows that differ from it only in the prompts that they are for, by where those start."""

    def name(row: ModelPrices) -> str:
        text = plain(without_length(f"{row.model} {row.details}"))
        return " ".join(word for word in text.split() if word != "tokens")

    alike = [row for row in rows if name(row) == name(chosen)]
    found = {above_tokens(f"{row.model} {row.details}"): row for row in alike}
    return found if len(found) == len(alike) and 0 in found else {0: chosen}


@dataclass(frozen=True)
class Reader:
    """A further price is in the unit, currency and notation of its row's price of input, unless it says."""

    row: ModelPrices
    per_tokens: int
    currency: str
    mark: str | None

    def price(self, term: str) -> float | None:
        title, cell = self.row.terms.get(term, ("", ""))
        figure, *per = re.split(r"(?i)(?=/|\bp[eo]r\b)", cell, maxsplit=1)
        units = words.units_in_title(title) | {unit for text in per for unit in words.units_in_title(text)}
        amount = self._amount(figure, title)
        if amount is None or len(units) > 1 or (per and not words.units_in_title(per[0])):
            return None
        return float(amount * 10**6 / (units.pop() if units else self.per_tokens))

    def minimum_spend(self) -> float | None:
        title, cell = self.row.terms.get("minimum_spend", ("", ""))
        amount = self._amount(cell, title)
        monthly = _MONTHLY.search(plain(f"{title} {cell}".replace("/", " ")))
        return float(amount) if amount is not None and (monthly or not amount) else None

    def batch_discount(self, prices: dict[str, Any]) -> float | None:
        """From batch prices, the smaller of the two discounts."""
        _, cell = self.row.terms.get("batch_discount", ("", ""))
        if len(stated := _PERCENT.findall(cell)) == len(_NUMBER.findall(cell)) == 1:
            return None if _HEDGED.search(plain(cell)) else float(stated[0].replace(",", ".")) / 100
        pairs = [(self.price(f"batch_{kind}"), prices[f"{kind}_price"]) for kind in ("input", "output")]
        shares = [batch / full for batch, full in pairs if batch is not None and 0 < batch <= full]
        return round(1 - max(shares), 12) if len(shares) == 2 else None

    def _amount(self, text: str, title: str) -> Decimal | None:
        figures = _NUMBER.findall(text)
        if (
            len(figures) != 1
            or _SCALED.search(text)
            or set(currencies_in(f"{title} {text}")) - {self.currency}
        ):
            return None
        by_mark = meanings(figures[0])
        values = set(by_mark.values())
        return values.pop() if len(values) == 1 else by_mark.get(self.mark or "")


def with_terms(
    prices: dict[int, dict[str, Any]], readers: dict[int, Reader]
) -> tuple[dict[str, Any], list[str]]:
    """The endpoint, from each row's plain prices, and the fields that the table states in no usable way."""
    base, unread = readers[0], []
    stated = base.row.terms
    tiers = {above: dict(each) for above, each in prices.items()}
    for above, reader in readers.items():
        tiers[above]["cache_write_price"] = reader.price("cache_write")
    for term in stated:
        kind, _, length = term.partition(">")
        if length and kind in _TIERED:
            tiers.setdefault(int(length), {})[f"{kind}_price"] = base.price(term)
    endpoint = tiers.pop(0)
    longer = [{"above_tokens": above, **tiers[above]} for above in sorted(tiers)]
    if any(tier.get(name) is None for tier in longer for name in ("input_price", "output_price")):
        unread, longer = ["context_tiers"], []
    every = [endpoint, *longer]
    for name, is_stated in (
        ("cached_input_price", any("cached_input_price" in each for each in every)),
        ("cache_write_price", "cache_write" in stated),
    ):
        usable = all(each.get(name) is not None for each in every)
        if name == "cache_write_price":
            usable = usable and all(each[name] >= each["input_price"] for each in every)
        if not usable:
            unread += [name] * is_stated
            for each in every:
                each.pop(name, None)
    for name, value, is_stated in (
        ("batch_discount", base.batch_discount(endpoint), any(term.startswith("batch") for term in stated)),
        ("minimum_spend", base.minimum_spend(), "minimum_spend" in stated),
    ):
        if value is not None:
            endpoint[name] = value
        elif is_stated:
            unread.append(name)
    return endpoint | ({"context_tiers": longer} if longer else {}), unread
