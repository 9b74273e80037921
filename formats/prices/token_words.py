"""What tables of token prices call their columns and units, in English, Spanish and Portuguese."""

import re

from formats.quotes.currencies import currencies_in
from formats.tables import plain

_MODEL = re.compile(
    r"((ai|llm|api|base|nombre del|nome do) )?(models?|modelos?|llm)( (name|id|version|de ia))?"
)
NAME = re.compile(r"name|nombre|nome|product|producto|produto|description|descripcion|descricao|item|sku")
_INPUT = re.compile(r"\b(inputs?|prompts?|entradas?)\b")
_OUTPUT = re.compile(r"\b(outputs?|completions?|salidas?|saidas?)\b")
_CACHED = re.compile(r"\bcach(e|ed|ing|ead[oa]s?)\b")
_UNCACHED = re.compile(r"\b(cache miss|(non|not|no|sin|sem) cached?)\b")
_NO_PRICE = re.compile(
    r"\b(max\w*|limits?|limite|length|len|volume|volumen|qty|quantity|cantidad|quantidade|total|tpm|speed"
    r"|modalit\w+|modalidade?s?|discount|descuento|desconto|per (s|sec|second|min|minute))\b|%"
)
_OTHER_SERVICE = re.compile(
    r"\b(batch|lotes?|audio|images?|imagen|imagem|video|training|tuning|writes?|creation|escritura|escrita"
    r"|gravacao|storage|almacenamiento|armazenamento)\b"
)
_PRICE = re.compile(
    r"\b(prices?|pricing|costs?|rates?|precios?|costos?|costes?|tarifas?|precos?|custos?|valor)\b"
)
UNIT_COLUMN = re.compile(r"((pricing|billing|price) )?(units?|per|por|uom|unidade?)( (of|de) \w+)?")
CURRENCY_COLUMN = re.compile(r"currency|moneda|moeda|divisa")
OTHER_MEASURE = re.compile(r"\b(char(acter)?s?|caracteres|cents|centavos|credits|creditos)\b")

_SCALES = {
    "": 1,
    **dict.fromkeys(("k", "thousand", "mil", "millar"), 10**3),
    **dict.fromkeys(("m", "mm", "mn", "mi", "million", "millon", "millones", "milhao", "milhoes"), 10**6),
    **dict.fromkeys(("b", "billion", "mil millones", "bilhao"), 10**9),
}
_SCALE = "|".join(sorted(filter(None, _SCALES), key=len, reverse=True))
_AMOUNT = rf"(?:(10{{0,9}}(?: 000){{0,3}}|one|un|um) ?)?({_SCALE})?"
_TOKENS = r" ?(?:(?:de|of|input|output|cached) )*tok(?:ens?)?\b"
_PER = r"\b(?:per|por|cada) "
_IN_PROSE = re.compile(_PER + _AMOUNT + _TOKENS)
_IN_TITLE = re.compile(
    rf"(?:{_PER}|^|\b(?=1 ?(?:{_SCALE}|000)|[mk]tok)){_AMOUNT}({_TOKENS}|(?= [a-z]{{3}}$|$))"
)
# "Up to 1M tokens" is the length of a prompt.
_BOUND = re.compile(
    r"(?i)([<>≤≥]=?|\b(up to|over|above|under|hasta|at[eé]|acima de|m[aá]s de))\s*\d[\d.,]*\s?\w*"
)


def column_of(title: str) -> str | None:
    """`model`, `input`, `output` or `cached_input`."""
    words = _UNCACHED.sub("", _words(title))
    if len(title) > 100 or _NO_PRICE.search(words) or _OTHER_SERVICE.search(words):
        return None
    if _MODEL.fullmatch(words):
        return "model"
    is_input, is_output = bool(_INPUT.search(words)), bool(_OUTPUT.search(words))
    if _CACHED.search(words):
        return None if is_output else "cached_input"
    return None if is_input == is_output else "input" if is_input else "output"


def names_a_price(text: str) -> bool:
    return bool("$" in text or _PRICE.search(plain(text)) or currencies_in(text.replace("_", " ")))


def units_in_title(text: str) -> set[int]:
    """How many tokens a price is for. Also for a price's own cell, or one in a column of units."""
    if re.search(r"\d[.,](?!000)\d", text):  # As words, "2.1M" would end in "1M".
        return set()
    found = _IN_TITLE.finditer(_words(_BOUND.sub("", text)))
    counted = ((_count(each), each[0]) for each in found)
    return {count for count, said in counted if count > 1 or re.search(rf"{_PER}(1 )?token\b", said)}


def units_in_prose(text: str) -> set[int]:
    """Not single tokens: "pay per token" names a way of selling, whatever the prices are for."""
    return {_count(found) for found in _IN_PROSE.finditer(_words(text))} - {1}


def _count(found: re.Match[str]) -> int:
    return int(re.sub(r"\D", "", found[1] or "") or 1) * _SCALES[found[2] or ""]


def _words(text: str) -> str:
    return plain(text.replace("/", " per "))
