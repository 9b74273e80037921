"""How alike two names are, from 0 to 1."""

from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz.distance import OSA

from tco.screening.names import Name, Word

THRESHOLD = 0.7
OMISSION = 0.4
"""The share of its weight that a word costs when the other name merely leaves it out."""
MIN_TYPO_LETTERS = 5


def spellings(name: Name) -> set[str]:
    """Run together, with and without the legal form, so that a typo may fall anywhere, a space included."""
    return {"".join(name.written), "".join(word.text for word in name.words)} - {""}


def as_a_whole(asked: Name, listed: Name, one: str, other: str) -> float:
    """For a spelling of each name: the same but for one typo at most."""
    if not asked.own and not _says_all(asked, listed):
        return 0
    if one == other:
        return 1 if asked.written == listed.written else 0.98
    letters = max(len(one), len(other))
    if letters < MIN_TYPO_LETTERS or OSA.distance(one, other, score_cutoff=1) > 1:
        return 0
    if sum(len(word.text) for word in listed.words) < 4 and asked.words != listed.words:
        return 0  # with a letter changed, three initials are someone else's
    numbers = [{word.sound for word in name.words if word.kind == "number"} for name in (asked, listed)]
    if numbers[0] - numbers[1] and numbers[1] - numbers[0]:
        return 0  # Plant 12 is not Plant 13
    own_letters = sum(len(word.text) for word in listed.own) or letters
    return max(THRESHOLD, min(0.95, 1 - 1 / own_letters))


def word_by_word(asked: Name, listed: Name) -> float:
    """The weight of the words that pair off, in any order, as a share of that and the cost of the rest."""
    left, right = _joined(asked.words, listed.words), _joined(listed.words, asked.words)
    alike = ((_likeness(one, other), i, j) for i, one in enumerate(left) for j, other in enumerate(right))
    pairs = sorted((pair for pair in alike if pair[0]), reverse=True)
    rest = dict(enumerate(left)), dict(enumerate(right))
    paired = shared = own = 0.0
    for likeness, i, j in pairs:
        if i in rest[0] and j in rest[1]:
            one, other = rest[0].pop(i), rest[1].pop(j)
            weight = min(one.weight, other.weight)
            paired, shared = paired + weight, shared + weight * likeness
            if one.kind == other.kind == "own" or one.kind == other.kind == "number":
                own += weight
    if not own:
        return 0.95 if paired and not any(rest) and _says_all(asked, listed) else 0
    extra, missing = (list(side.values()) for side in rest)
    if own < 1 and any(word.weight > 0.1 for word in extra + missing):
        return 0  # an everyday word or two initials are too little to go on
    return 0.97 * shared / (paired + _cost(extra, missing) + _cost(missing, extra))


def _says_all(asked: Name, listed: Name) -> bool:
    """Some listed names are wholly generic. Only the whole of one finds it, never a few of its words."""
    if len(asked.words) > 2:
        return True
    return len(listed.written) > 1 and len(asked.written) >= len(listed.written) and bool(listed.words)


def _cost(unpaired: Sequence[Word], others: Sequence[Word]) -> float:
    """A word costs in full where the other name has a different one of its kind.

    A different place doesn't, because the sister company of a listed party deserves a look.
    """
    contradicted = {word.kind for word in others if word.weight > 0.1} - {"place"}
    return sum(word.weight * (1 if word.kind in contradicted else OMISSION) for word in unpaired)


def _likeness(one: Word, other: Word) -> float:
    if one.text == other.text:
        return 1
    if one.sound == other.sound:
        return 0.95
    letters = max(len(one.text), len(other.text))
    if letters < MIN_TYPO_LETTERS or "number" in (one.kind, other.kind):
        return 0
    allowed = 1 if letters < 6 or one.text[0] != other.text[0] else 2
    edits = OSA.distance(one.text, other.text, score_cutoff=allowed)
    return 0 if edits > allowed else 1 - edits / letters


def _joined(words: Sequence[Word], others: Sequence[Word]) -> list[Word]:
    """With two words as one where the other name writes them so."""
    theirs = {word.text: word for word in others}
    joined = list(words)
    for at, (first, second) in reversed(list(enumerate(pairwise(words)))):
        if (whole := theirs.get(first.text + second.text)) and joined[at + 1] is second:
            joined[at : at + 2] = [whole]
    return joined
