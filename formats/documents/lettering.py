"""A PDF page's characters as the words that a reader of it sees."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median
from typing import Any

Box = tuple[str, float, float, float, float]
"""Text, with any space that the file writes after it, then left, top, right and bottom, in points."""
Char = dict[str, Any]

_WATERMARK_PT = 36
_WATERMARK_TIMES_TEXT = 3
_MOST_SLANT_DEGREES = 3


def turn_of(chars: list[Char]) -> int:
    """The degrees, clockwise, that set most of them upright. A wide table is often printed on its side."""
    turns = Counter(round(_degrees(char) / 90) * 90 % 360 for char in chars)
    return max(turns, key=turns.__getitem__, default=0)


def _degrees(char: Char) -> float:
    return math.degrees(math.atan2(char["matrix"][1], char["matrix"][0]))


def is_garbled(chars: list[Char]) -> bool:
    """A font need not say which letters its shapes are."""
    texts = [char["text"] for char in chars if not char["text"].isspace()]
    unknown = sum(text.startswith("(cid:") or not text.isprintable() or text == "\ufffd" for text in texts)
    return unknown > 0.25 * len(texts)


def words_of(chars: list[Char], size: tuple[float, float], turn: int) -> list[Box]:
    """`size` is the page's, before it is turned."""
    from pdfplumber.utils.text import extract_words

    # Watermarks are slanted or huge, and their letters would fall between a row's own.
    level = [x for x in chars if abs((_degrees(x) - turn + 180) % 360 - 180) <= _MOST_SLANT_DEGREES]
    level = [_turned(x, size, turn) for x in level] if turn else level
    largest = max(_WATERMARK_PT, _WATERMARK_TIMES_TEXT * median([x["size"] for x in level] or [0]))
    seen = list(_struck_once(_unclipped(list(_runs(x for x in level if x["size"] < largest)))))
    spaces = {(round(x["top"]), round(x["x0"])) for x in seen if x["text"].isspace()}
    tolerance = min(2, 0.3 * median([x["size"] for x in seen] or [0]))
    return [
        (x["text"] + " " * _is_spaced(x, spaces), x["x0"], x["top"], x["x1"], x["bottom"])
        for x in extract_words(seen, x_tolerance_ratio=0.17, y_tolerance=tolerance)
    ]


def _turned(char: Char, size: tuple[float, float], turn: int) -> Char:
    (width, height), left, top, right, bottom = size, char["x0"], char["top"], char["x1"], char["bottom"]
    for _ in range(turn // 90):
        left, top, right, bottom = height - bottom, left, height - top, right
        width, height = height, width
    box = {"x0": left, "top": top, "doctop": top, "x1": right, "bottom": bottom}
    return char | box | {"size": bottom - top, "upright": True}


def _struck_once(chars: Iterator[Char]) -> Iterator[Char]:
    """Bold type is often imitated by printing twice, which would turn 12 into 1122."""
    seen: dict[tuple[str, int], list[Char]] = {}
    for char in chars:
        text, left, top = char["text"], char["x0"], char["top"]
        near = 0.4 * (char["x1"] - left)
        before = (x for column in (-1, 0, 1) for x in seen.get((text, round(left) + column), ()))
        if not any(abs(x["top"] - top) < 0.12 * char["size"] and abs(x["x0"] - left) < near for x in before):
            seen.setdefault((text, round(left)), []).append(char)
            yield char


def _runs(chars: Iterator[Char]) -> Iterator[list[Char]]:
    """Those that the file writes one after another, along a line."""
    run: list[Char] = []
    for char in chars:
        last = run[-1] if run else char
        goes_on = last["x0"] <= char["x0"] < last["x1"] + 0.6 * char["size"]
        if not goes_on or abs(char["top"] - last["top"]) > 0.3 * char["size"]:
            yield run
            run = []
        run.append(char)
    yield run


def _unclipped(runs: list[list[Char]]) -> Iterator[Char]:
    """A spreadsheet prints all of a long text, and hides the part that runs under the next cells."""
    for run, following in pairwise([*runs, []]):
        inked = [x for x in following if not x["text"].isspace()]
        if run and inked and abs(inked[0]["top"] - run[0]["top"]) < 0.3 * run[0]["size"]:
            start = inked[0]["x0"]
            hidden = "".join(x["text"].strip() for x in run if start < (x["x0"] + x["x1"]) / 2)
            kept = [x for x in run if x["x1"] < start - 0.7 * x["size"]]
            over = "".join(x["text"] for x in inked)
            # A word may be printed twice, and an accent apart from its letter.
            if not over.startswith(hidden) and len(kept) > 3 and any(map(str.isalnum, over)):
                run = kept
        yield from run


def _is_spaced(word: dict[str, Any], spaces: set[tuple[int, int]]) -> bool:
    return any((round(word["top"]), round(word["x1"]) + slack) in spaces for slack in (-1, 0, 1))
