"""Where a price stands at the end of a configuration, the configuration's first row says what it buys."""

import re

ITEM, WORDS, OTHER = "i", "w", "-"


def heads_of(shape: str) -> dict[int, int]:
    """By each item's index, that of its first row. `shape` has a letter for each row.

    Parts mostly follow their item. They come before it where the table opens with them and ends with an item.
    """
    if not re.match(f"{OTHER}*{WORDS}{{2,}}{ITEM}", shape) or shape.rpartition(ITEM)[2].startswith(WORDS):
        return {}
    return {found.end() - 1: found.start() for found in re.finditer(f"{WORDS}+{ITEM}", shape)}


def may_be_centred(heads: dict[int, int]) -> bool:
    """Whether the rows could as well stand half above and half below each price."""
    below = 0
    for item, head in heads.items():
        below = item - head - below
    return abs(below) <= 1


def described(head: str, last: str, is_sure: bool) -> str:
    """A lone row of words may as well head a section, so then the item keeps its own words too."""
    return head if is_sure or head == last or not last else f"{head} ({last})"
