"""Turns finished English text into another language. What it does not know stays as it is."""

import datetime
import re
from collections import Counter, defaultdict
from functools import cache, lru_cache

from babel import Locale
from babel.dates import format_date

from core.languages import Language, current
from core.languages.messages import HOLE, WORD, Pattern, sentences, translations

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?"
_QUANTITY = re.compile(rf"((?:[A-Z]{{3}}\s|[×±] ?)?[+−-]?)({_NUMBER})([%kMBT×]?)((?:[\s/].*)?)")
_AMOUNT = re.compile(rf"(?<=\b[A-Z]{{3}}\N{{NO-BREAK SPACE}})−?{_NUMBER}|(?<![\w.,]){_NUMBER}(?=%)")
_DATE = re.compile(r"\d{1,2} [A-Z][a-z]+ \d{4}")
_JOINTS = (r"( [·›] )", r"(; )", r"(: )", r"( ?[()] ?| [×÷+−^≤=] )", r"(, )", r"(/)")
_SWAPPED_MARKS = str.maketrans(",.", ".,")
_LONGEST = 2000
_MOST_DEPTH = 6
_SURE_LETTERS = 12
"""A pattern with fewer could be a user's own words, so each of its values must be recognised too."""


class Translator:
    def __init__(self, language: Language, messages: dict[str, str]) -> None:
        self.language = language
        english, own = Locale("en").territories, Locale.parse(language.catalog).territories
        self._exact: dict[str, str] = {name: own.get(code, name) for code, name in english.items()}
        self._exact |= {source: text for source, text in messages.items() if not HOLE.search(source)}
        patterns = [Pattern(tuple(HOLE.split(s)), text) for s, text in messages.items() if HOLE.search(s)]
        uses = Counter(word for pattern in patterns for word in _words(pattern))
        self._by_rarest_word: dict[str, list[Pattern]] = defaultdict(list)
        for pattern in patterns:
            if words := _words(pattern):
                self._by_rarest_word[min(words, key=uses.__getitem__)].append(pattern)
        self._known = lru_cache(maxsize=20_000)(self._phrase)

    def __call__(self, text: str) -> str:
        parts, done = sentences(text), []
        while parts:
            # A full stop may be a name's, as in "Acme Inc. is cheapest".
            tries = (
                (count, self._known(" ".join(parts[:count]), 0)) for count in (1, 2, 3) if count <= len(parts)
            )
            count, found = next(
                ((count, found) for count, found in tries if found is not None),
                (1, self._as_written(parts[0])),
            )
            done.append(found)
            del parts[:count]
        return text if done == sentences(text) else " ".join(done)

    def _phrase(self, text: str, depth: int) -> str | None:
        if not text or len(text) > _LONGEST or depth > _MOST_DEPTH:
            return None
        other_case = text[0].swapcase() + text[1:]
        if (found := self._listed(text, depth)) is not None:
            return found
        if other_case != text and (found := self._listed(other_case, depth)):
            return (found[0].upper() if text[0].isupper() else _lowered(found)) + found[1:]
        return self._figure(text, depth) or self._joined(text, depth)

    def _listed(self, text: str, depth: int) -> str | None:
        if text in self._exact:
            return self._exact[text]
        patterns = (each for word in set(WORD.findall(text)) for each in self._by_rarest_word.get(word, ()))
        for pattern in sorted(patterns, key=lambda each: (-each.letters, each.parts)):
            if (values := pattern.values(text)) is None:
                continue
            known = [self._value(value, depth) for value in values]
            pairs = list(zip(values, known, strict=True))
            if pattern.letters >= _SURE_LETTERS or all(new or " " not in old for old, new in pairs):
                return pattern.filled([new or self._as_written(old) for old, new in pairs])
        return None

    def _as_written(self, text: str) -> str:
        """Even in text that stays English, our own amounts take the marks that the rest of the page uses."""
        if not self.language.decimal_comma:
            return text
        return _AMOUNT.sub(lambda amount: amount[0].translate(_SWAPPED_MARKS), text)

    def _value(self, text: str, depth: int) -> str | None:
        core = text.strip(" ")
        found = self._known(core, depth + 1)
        return found and text.replace(core, found, 1)

    def _figure(self, text: str, depth: int) -> str | None:
        """Only a whole value is taken for a number, so the 3.3 of a model's name is left alone."""
        if _DATE.fullmatch(text):
            try:
                day = datetime.datetime.strptime(text, "%d %B %Y")
            except ValueError:
                return None
            return format_date(day, "long", self.language.catalog)
        if not (found := _QUANTITY.fullmatch(text)):
            return None
        before, number, sign, rest = found.groups()
        unit = self._known(rest[1:], depth + 1)
        if unit is None and " " in rest[1:]:
            return None
        if self.language.decimal_comma:
            number = number.translate(_SWAPPED_MARKS)
        return f"{before}{number}{sign}{rest[:1]}{unit or rest[1:]}"

    def _joined(self, text: str, depth: int) -> str | None:
        core = text.strip(".,:; ")
        if core != text:
            found = self._known(core, depth + 1)
            return found and text.replace(core, found, 1)
        for joint in _JOINTS:
            if len(parts := re.split(joint, text)) > 1:
                known = [None if at % 2 else self._value(part, depth) for at, part in enumerate(parts)]
                if any(known):
                    return "".join(
                        new or self._as_written(old) for old, new in zip(parts, known, strict=True)
                    )
        return None


def _words(pattern: Pattern) -> list[str]:
    """Those that stand apart from the values, so that a text which matches holds them too."""
    return re.findall(r"(?<![A-Za-z\0])[A-Za-z]+(?![A-Za-z\0])", "\0".join(pattern.parts))


def _lowered(text: str) -> str:
    """Its first letter, unless that starts an abbreviation."""
    return text[0] if text[:2].isupper() else text[0].lower()


_catalog = cache(translations)


@cache
def _translator(language: Language) -> Translator:
    return Translator(language, _catalog(language.catalog))


def translated(text: str) -> str:
    """In the current language."""
    return _translator(current())(text) if current().catalog else text
