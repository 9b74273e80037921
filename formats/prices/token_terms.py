"""What a table of token prices also states: cache writes, long prompts, batches, a minimum."""

import re
from collections.abc import Iterable, Mapping

from formats.prices import token_words as words
from formats.tables import plain

_LENGTH = r"(\d{1,3}(?:[.,]\d{3})+|\d{1,9})\s?([km])?\b"
_ABOVE = re.compile(rf"(?i)(?:[>≥]=?|\b(?:over|above|acima de|m[aá]s de|mais de))\s*{_LENGTH}")
_RANGE = re.compile(r"(?i)(?<![\w.,])(0|\d{1,4}(?=k))(k)?\s*[-–]\s*\d{1,4}[km]\b")
_UP_TO = re.compile(rf"(?i)(?:[<≤]=?|\b(?:up to|under|hasta|at[eé]))\s*{_LENGTH}")
_WRITE = re.compile(r"\b(writes?|creation|escritura|escrita|gravacao)\b")
_BATCH = re.compile(r"\b(batch|lotes?)\b")
_DISCOUNT = re.compile(r"\b(discount|off|descuento|desconto)\b")
_MINIMUM = re.compile(r"\bminim[uoa]m?\b")
_SPEND = re.compile(r"\b(spend|commit\w*|gasto|consumo|compromiso|compromisso)\b")


def above_tokens(text: str) -> int:
    """The length of prompt from which a price applies, or 0."""
    if not (found := _ABOVE.search(text) or _RANGE.search(text)):
        return 0
    return int(re.sub(r"\D", "", found[1])) * {"": 1, "k": 10**3, "m": 10**6}[(found[2] or "").lower()]


def without_length(text: str) -> str:
    for pattern in (_ABOVE, _RANGE, _UP_TO):
        text = pattern.sub("", text)
    return text


def term_of(title: str) -> str | None:
    """Such as `cache_write`, `batch_input`, `batch_discount`, `minimum_spend` or `output>200000`."""
    said, above = plain(title), above_tokens(title)
    if _MINIMUM.search(said) and _SPEND.search(said):
        return "minimum_spend"
    if _BATCH.search(said):
        if _DISCOUNT.search(said):
            return "batch_discount"
        kind = words.column_of(_BATCH.sub("", said))
        return f"batch_{kind}" if kind in ("input", "output") and not above else None
    if _WRITE.search(said):
        kind = "cache_write" if words.column_of(_WRITE.sub("", said)) == "cached_input" else None
    else:
        kind = words.column_of(title) if above else None
    return f"{kind}>{above}" if kind and above else kind


def term_columns(titles: Mapping[int, str]) -> dict[str, int]:
    """Of several, such as writes that last five minutes or an hour, the first."""
    return {term: at for at, title in reversed(list(titles.items())) if (term := term_of(title))}


def noted_terms(notes: Iterable[str]) -> dict[str, str]:
    """Those that exactly one sentence around the table states."""
    found: dict[str, list[str]] = {}
    for sentence in (each for note in notes for each in re.split(r"(?<=[.;])\s+", note[:1000])):
        if (term := term_of(sentence)) in ("batch_discount", "minimum_spend"):
            found.setdefault(term, []).append(sentence)
    return {term: sentences[0] for term, sentences in found.items() if len(sentences) == 1}
