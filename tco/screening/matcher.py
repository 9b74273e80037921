"""Find a name among a list's entries without comparing it with each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import OSA

from tco.screening import scoring
from tco.screening.names import Name, forms_of, parse


class Entry(NamedTuple):
    name: str
    source: str
    aliases: tuple[str, ...] = ()
    countries: tuple[str, ...] = ()
    remarks: str = ""
    """What the list says of it: programmes, the licence requirement, the notice, an end date."""


class Match(NamedTuple):
    entry: Entry
    score: float
    matched: str
    """The name or alias that scored best."""


def can_screen(text: str) -> bool:
    """The lists are romanised, so finding nothing for a name in another script would mean nothing."""
    return any(letter.isascii() for word in parse(text).words for letter in word.text)


class Matcher:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._names: list[tuple[Name, str, Entry]] = []
        self._by_half = defaultdict[tuple[int, str], list[tuple[str, int]]](list)
        self._by_sound = defaultdict[str, list[int]](list)
        self._by_compound = defaultdict[str, list[int]](list)
        self._near = defaultdict[str, list[str]](list)
        sounds: dict[str, str] = {}
        for entry in entries:
            for text in (entry.name, *entry.aliases):
                for name in map(parse, forms_of(text)):
                    self._add(name, len(self._names))
                    self._names.append((name, text, entry))
                    sounds.update((word.text, word.sound) for word in name.own)
        for text, sound in sounds.items():
            for shorter in _shortened(text):
                self._near[shorter].append(sound)

    def _add(self, name: Name, number: int) -> None:
        for spelling in scoring.spellings(name):
            for half in _halves(spelling, len(spelling)):
                self._by_half[half].append((spelling, number))
        for key in _keys(name):
            self._by_sound[key].append(number)
        for compound in _compounds(name):
            self._by_compound[compound].append(number)

    def matches(self, text: str) -> list[Match]:
        """Each entry at or above the threshold, best first."""
        best: dict[Entry, Match] = {}
        for asked in map(parse, forms_of(text)):
            for number, score in self._scores(asked):
                _, matched, entry = self._names[number]
                score = round(score, 3)
                if score >= scoring.THRESHOLD and (entry not in best or score > best[entry].score):
                    best[entry] = Match(entry, score, matched)
        return sorted(best.values(), key=lambda m: (-m.score, m.matched != m.entry.name, m.entry))

    def _scores(self, asked: Name) -> Iterator[tuple[int, float]]:
        for spelling in scoring.spellings(asked):
            for length in range(len(spelling) - 1, len(spelling) + 2):
                for half in _halves(spelling, length):
                    for other, number in self._by_half.get(half, ()):
                        if OSA.distance(spelling, other, score_cutoff=1) <= 1:
                            yield number, scoring.as_a_whole(asked, self._names[number][0], spelling, other)
        for number in self._candidates(asked):
            yield number, scoring.word_by_word(asked, self._names[number][0])

    def _candidates(self, asked: Name) -> set[int]:
        """Names that hold all of its own words or have all of theirs in it, or that share two of them."""
        shared = defaultdict[int, int](int)
        found = set[int]()
        for word in asked.own:
            near = {sound for shorter in _shortened(word.text) for sound in self._near.get(shorter, ())}
            for number in {n for sound in {word.sound, *near} for n in self._by_sound.get(sound, ())}:
                shared[number] += 1
            found.update(self._by_compound.get(word.text, ()))
        for compound in _compounds(asked):
            found.update(n for word in parse(compound).own for n in self._by_sound.get(word.sound, ()))
        if not asked.own:
            found.update(n for key in _keys(asked) for n in self._by_sound.get(key, ()))
        needed = min(2, len(asked.own))
        return found | {n for n, count in shared.items() if count >= min(needed, len(self._names[n][0].own))}


def _keys(name: Name) -> set[str]:
    """Its own words; or, having none, all its words in a fixed order."""
    return {word.sound for word in name.own} or {" ".join(sorted(word.sound for word in name.words))}


def _compounds(name: Name) -> list[str]:
    return [first.text + second.text for first, second in pairwise(name.words[:4])]


def _halves(spelling: str, length: int) -> tuple[tuple[int, str], ...]:
    """One typo leaves either the start or the end of a name of this length as it was."""
    half = max(1, (length - 1) // 2)
    return (length, spelling[:half]), (-length, spelling[-half:])


def _shortened(text: str) -> set[str]:
    """Two words that are one typo apart have one of these in common, as do two that begin alike."""
    if not scoring.MIN_TYPO_LETTERS <= len(text) <= 40:
        return {text}
    return {text, text[:4], *(text[:at] + text[at + 1 :] for at in range(len(text)))}
