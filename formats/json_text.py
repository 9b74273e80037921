"""JSON and JSON Lines, within stated limits and with errors that say where."""

import gc
import json
import re
from typing import Any, NamedTuple

from tco.numbers import exact
from tco.problems import BadInput
from tco.words import say

MAX_DEPTH = 64
MAX_CONTAINERS = 4_000_000
MAX_VALUES = 30_000_000
_TOO_DEEP = say("Nests JSON deeper than the limit of {0} levels.", MAX_DEPTH)

# Around top-level values: what joining files, pasting from a chat or adding a remark leaves behind.
_SPACE = re.compile(r"(?:[\s\ufeff]++|(?:```|//|#)[^\n]*+)*+")
# Narrower than "starts with a bracket", which many logs do.
_STARTS_LIKE_JSON = re.compile(_SPACE.pattern + r'(\{\s*+(["\'}]|\Z)|\[\s*+([\[{"\]]|\Z))')
_LAST_TOKEN = re.compile(r"[\w.+\\-]*+\s*+\Z")


class Document(NamedTuple):
    line: int
    value: Any


def parse_documents(name: str, text: str) -> list[Document]:
    """Every top-level value, or none when the text is not meant as JSON. NaN and Infinity are accepted."""
    if not _STARTS_LIKE_JSON.match(text):
        return []
    _check_counts(name, text)
    try:
        documents = _documents(text)
    except json.JSONDecodeError as error:
        raise BadInput(
            say("{0}, line {1}, column {2}", name, error.lineno, error.colno), _cause(error)
        ) from None
    except RecursionError:
        raise BadInput(name, _TOO_DEEP) from None
    except ValueError:
        raise BadInput(name, say("Holds a number with thousands of digits. Export the file again.")) from None
    if nests_deeper([document.value for document in documents], MAX_DEPTH):
        raise BadInput(name, _TOO_DEEP)
    return documents


def _documents(text: str) -> list[Document]:
    decode = json.JSONDecoder().raw_decode
    documents: list[Document] = []
    line, previous, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        line += text.count("\n", previous, start)
        value, end = decode(text, start)
        documents.append(Document(line, value))
        previous = start
        if len(documents) > MAX_CONTAINERS:
            raise json.JSONDecodeError(
                say("More than {0} top-level values", exact(MAX_CONTAINERS)), text, start
            )
    return documents


def _cause(error: json.JSONDecodeError) -> str:
    if error.msg.startswith("Unterminated string") or _LAST_TOKEN.match(error.doc, error.pos):
        return say("The JSON stops before its end, so the file was cut off. Copy or export it again.")
    return say(
        "Is not valid JSON ({0}). Use the file as the tool wrote it.", error.msg.removesuffix(" at").lower()
    )


def _check_counts(name: str, text: str) -> None:
    """Counted before parsing, since a parsed value takes many times the memory of its text."""
    if len(text) <= MAX_CONTAINERS:
        return
    if text.count("{") + text.count("[") > MAX_CONTAINERS:
        raise BadInput(
            name, say("Holds more than {0} JSON objects and lists. Split the file.", exact(MAX_CONTAINERS))
        )
    if text.count(",") > MAX_VALUES:
        raise BadInput(name, say("Holds more than {0} JSON values. Split the file.", exact(MAX_VALUES)))


def nests_deeper(values: list[Any], limit: int) -> bool:
    """The collector lists what containers hold many times faster than a loop can.

    It may not track an object of plain values, so one of those can lie a level past the limit.
    """
    level = [values]
    for _ in range(limit + 1):
        level = list(filter(gc.is_tracked, gc.get_referents(*level)))
    return bool(level)
