"""A name as the words that identify it."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from rapidfuzz.distance import OSA

from tco.screening import vocabulary

MAX_NAME_LENGTH = 1000

Kind = Literal["own", "number", "trade", "place"]


class Word(NamedTuple):
    text: str
    sound: str
    """The same for the usual romanisations of a word, and for a trade word's translations."""
    kind: Kind
    weight: float


class Name(NamedTuple):
    written: tuple[str, ...]
    """Every word, the legal form included."""
    words: tuple[Word, ...]
    own: tuple[Word, ...]
    """Those that are neither generic nor numbers."""


_CYRILLIC = (
    "а=a б=b в=v г=g ґ=g д=d е=e є=e ж=zh з=z и=i і=i к=k л=l м=m н=n о=o п=p р=r с=s т=t у=u ф=f х=kh ц=ts "
    "ч=ch ш=sh щ=shch ъ= ы=y ь= э=e ю=yu я=ya"
)
_LATIN = "ø=o ł=l đ=d ð=d þ=th æ=ae œ=oe ı=i '= ’= ‘= `= ʼ="
_LETTERS = {ord(pair[0]): pair[2:] for pair in f"{_CYRILLIC} {_LATIN}".split()}
_INITIALS = re.compile(r"(?<![^\W_])[a-z](?:(?:\. ?|/)[a-z](?![^\W_]))+")
_WORD = re.compile(r"[^\W_]+")
_ORDINAL = re.compile(r"(?:no)?0*(\d+)(?:st|nd|rd|th)?")
_SPELLINGS = {"kh": "h", "ph": "f", "ck": "k", "w": "v", "y": "i", "j": "i", "q": "k", "x": "ks"}
_SPELLINGS |= {"oe": "o", "ue": "u", "ae": "a", "ou": "u"}
_SPELLING = re.compile("|".join(_SPELLINGS))
_DOUBLED = re.compile(r"([a-z])\1+")
_PHRASES: dict[str, list[tuple[str, ...]]] = {}
for _phrase in sorted((tuple(each.split()) for each in vocabulary.LEGAL_PHRASES), key=len, reverse=True):
    _PHRASES.setdefault(_phrase[0], []).append(_phrase)
_GENERIC = {
    text: Word(text, group.split()[0], "trade", weight)
    for groups, weight in ((vocabulary.TRADES, 0.3), (vocabulary.UMBRELLAS, 0.1))
    for group in groups
    for text in group.split()
} | {text: Word(text, text, "place", 0.3) for text in vocabulary.PLACES}
_LONG_FORMS = [form for form in vocabulary.LEGAL_FORMS if len(form) > 10]
_AFFILIATE = re.compile(r"(?:affiliated entity|subordinate institution)\s*:|\b[adf][./][kb][./]a\b", re.I)
_BRACKETED = re.compile(r"\(([^()]*)\)")


def parse(text: str) -> Name:
    written = _written(text[:MAX_NAME_LENGTH])
    words = tuple(map(_word, _without_forms(written)))
    return Name(written, words, tuple(word for word in words if word.kind == "own"))


def forms_of(text: str) -> list[str]:
    """The names inside one: `Long Name (LN)` is also `Long Name` and `LN`."""
    parts = _AFFILIATE.split(text)
    forms = [text, *parts]
    for part in parts:
        for found in _BRACKETED.finditer(part):
            inside = found[1]
            if len(inside) > 2 and not part[found.end() :].strip(" .,") and parse(inside).own:
                forms.append(part[: found.start()])
                # Anything but an abbreviation is as likely a town.
                if inside.isupper() and not part.isupper():
                    forms.append(inside)
    return list(dict.fromkeys(forms))


def _written(text: str) -> tuple[str, ...]:
    if not text.isascii():
        split = unicodedata.normalize("NFKD", text.replace("´", "").replace("™", ""))
        text = "".join(letter for letter in split if unicodedata.category(letter) not in ("Mn", "Cf"))
    text = text.casefold().translate(_LETTERS)
    return tuple(_WORD.findall(_INITIALS.sub(lambda found: "".join(_WORD.findall(found[0])), text)))


def _without_forms(written: tuple[str, ...]) -> list[str]:
    kept, skip_to = [], 0
    for at, text in enumerate(written):
        for phrase in _PHRASES.get(text, ()):
            if written[at : at + len(phrase)] == phrase:
                skip_to = max(skip_to, at + len(phrase))
        if at >= skip_to and not _is_form(text):
            kept.append(text)
    for end in (-1, 0):
        while len(kept) > 1 and kept[end] in vocabulary.SHORT_FORMS:
            kept.pop(end)
    kept = [text for text in kept if text not in vocabulary.CONNECTIVES] or kept
    return [] if vocabulary.SHORT_FORMS.issuperset(kept) else kept


@lru_cache(maxsize=2**16)
def _is_form(text: str) -> bool:
    """A long one is still a legal form with a typo in it."""
    if text in vocabulary.LEGAL_FORMS or len(text) < 10 or text in _GENERIC:
        return text in vocabulary.LEGAL_FORMS
    return any(OSA.distance(text, form, score_cutoff=1) <= 1 for form in _LONG_FORMS)


@lru_cache(maxsize=2**16)
def _word(text: str) -> Word:
    if text in _GENERIC:
        return _GENERIC[text]
    if number := _ORDINAL.fullmatch(vocabulary.NUMBERS.get(text, text)):
        return Word(text if text.isalpha() else number[1], number[1], "number", 1)
    sound = _DOUBLED.sub(r"\1", _SPELLING.sub(lambda found: _SPELLINGS[found[0]], text))
    weak = text in vocabulary.COMMON or (len(text) < 3 and text.isascii())
    return Word(text, sound if len(text) > 4 else text, "own", 0.5 if weak else 1)
