"""Finds the messages in a Django template, in each wording that its conditions allow."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import islice, product

from core.languages.from_python import HOLE, MOST_VARIANTS
from core.languages.html import SPOKEN, TOKEN

_TAG = re.compile(r"\{%.*?%\}|\{\{.*?\}\}", re.DOTALL)
_CONDITION = re.compile("\x01([^\x01\x03]*)\x03")
_MARKS = {"if": "\x01", "elif": "\x04", "else": "\x02", "endif": "\x03"}
_BREAK = "\x05"


def texts(source: str) -> Iterator[tuple[str, bool]]:
    source = re.sub(r"\{#.*?#\}", "", source, flags=re.DOTALL)
    for tag in _TAG.findall(source):
        yield from (
            (text, "default" in tag)
            for text in re.findall(r'(?:[=:]"|(?<=\w),(?=\w))((?:[^",]|, )+)', tag)
            if "date:" not in tag
        )
    marked = _TAG.sub(_marked, source)
    runs = [value for token in TOKEN.finditer(marked) for _, value in SPOKEN.findall(token[0])]
    for run in (*runs, *TOKEN.sub(_BREAK, marked).split(_BREAK)):
        for wording in _wordings(run):
            # What is left of a condition reaches over markup, so its branches stand alone.
            yield from ((unescape(text), True) for text in re.split("[\x01-\x05]", wording))


def _marked(found: re.Match[str]) -> str:
    tag = found[0]
    if tag.startswith("{{"):
        endings = re.search(r'\|pluralize(?::"(?:([^",]*),)?([^"]*)")?', tag)
        return f"\x01{endings[1] or ''}\x02{endings[2] or 's'}\x03" if endings else HOLE
    name = tag[2:-2].split()[0]
    return _MARKS.get(name) or (HOLE if name in ("url", "static", "widthratio", "firstof") else _BREAK)


def _wordings(run: str) -> list[str]:
    if not _CONDITION.search(run):
        return [run]
    pieces = _CONDITION.split(run)
    choices = [
        [*re.split("[\x02\x04]", piece), *([] if "\x02" in piece else [""])] if at % 2 else [piece]
        for at, piece in enumerate(pieces)
    ]
    joined = ("".join(parts) for parts in islice(product(*choices), MOST_VARIANTS))
    return [wording for each in joined for wording in _wordings(each)]
