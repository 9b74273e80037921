"""Turns finished English text into another language. What it does not know stays as it is."""

import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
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
_NAME_WORD = re.compile(r"[^a-z].*|.*[\d_.-].+|d[aeo]s?|del|[ey]")
"""Capitalised, or with a digit or a dash, or joining a Spanish or Portuguese name."""
_ADDRESS = re.compile(r"\S+\.[a-z]{2,}/\S*")
_ABBREVIATION = re.compile(r"\b[A-Z][A-Za-z]{0,4}\.$")
_SWAPPED_MARKS = str.maketrans(",.", ".,")
_LONGEST = 2000
_MOST_DEPTH = 6
_SURE_LETTERS = 12
"""A pattern with fewer could be a user's own words, so each of its values must be recognised too."""


class Translator:
    def __init__(self, language: Language, messages: dict[str, str]) -> None:
        self.language = language
        messages = dict(each for pair in messages.items() for each in _bare(*pair)) | messages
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
            count, found = self._opening(parts)
            done.append(found)
            del parts[:count]
        return text if done == sentences(text) else _with_citations(" ".join(done), text)

    def _opening(self, parts: list[str]) -> tuple[int, str]:
        """How many of these make one sentence, as in "Acme Inc. is cheapest", and its translation."""
        for count in range(1, min(3, len(parts)) + 1):
            if (found := self._known(" ".join(parts[:count]), 0, False)) is not None:
                return count, found
            if not _ABBREVIATION.search(parts[count - 1]):
                break
        return 1, self._as_written(parts[0])

    def _phrase(self, text: str, depth: int, whole: bool) -> str | None:
        """With `whole`, nothing but names may be left in English."""
        if not text or len(text) > _LONGEST or depth > _MOST_DEPTH:
            return None
        if text.startswith('{"') or _ADDRESS.fullmatch(text):
            return None
        other_case = text[0].swapcase() + text[1:]
        if text in self._exact:
            return self._exact[text]
        if other_case in self._exact:
            return _in_case_of(text, self._exact[other_case])
        if f"{text}." in self._exact:
            return self._exact[f"{text}."].removesuffix(".")
        if text.endswith(":") and text[:-1] in self._exact:
            return f"{self._exact[text[:-1]]}:"
        if (found := self._patterned(text, depth, whole)) is not None:
            return found
        if other_case != text and (found := self._patterned(other_case, depth, whole, starts_itself=True)):
            return _in_case_of(text, found)
        return self._figure(text, depth, whole) or self._joined(text, depth, whole)

    def _patterned(self, text: str, depth: int, whole: bool, starts_itself: bool = False) -> str | None:
        patterns = (each for word in set(WORD.findall(text)) for each in self._by_rarest_word.get(word, ()))
        for pattern in sorted(patterns, key=lambda each: (-each.letters, each.parts)):
            if (starts_itself and not pattern.parts[0]) or (values := pattern.values(text)) is None:
                continue
            sure = pattern.letters >= _SURE_LETTERS
            pairs = [(value, self._value(value, depth, whole or not sure)) for value in values]
            unknown = (old for old, new in pairs if not new)
            if (sure and not whole) or all(
                _may_be_a_name(old, pattern, whole and not sure) for old in unknown
            ):
                return pattern.filled([new or self._as_written(old) for old, new in pairs])
        return None

    def _as_written(self, text: str) -> str:
        """Even in text that stays English, our own amounts take the marks that the rest of the page uses."""
        if not self.language.decimal_comma:
            return text
        return _AMOUNT.sub(lambda amount: amount[0].translate(_SWAPPED_MARKS), text)

    def _value(self, text: str, depth: int, whole: bool) -> str | None:
        core = text.strip(" ")
        found = self._known(core, depth + 1, whole)
        return found and text.replace(core, found, 1)

    def _figure(self, text: str, depth: int, whole: bool) -> str | None:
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
        unit = self._known(rest[1:], depth + 1, whole)
        if unit is None and " " in rest[1:]:
            return None
        if self.language.decimal_comma:
            number = number.translate(_SWAPPED_MARKS)
        return f"{before}{number}{sign}{rest[:1]}{unit or rest[1:]}"

    def _joined(self, text: str, depth: int, whole: bool) -> str | None:
        core = text.lstrip(".,:; ")
        core = core.rstrip(".,:; ") if core == text else core
        if core != text:
            # What follows a colon may be a sentence of its own, full stop and all.
            head, colon, tail = text.partition(": ")
            if colon and (found := self._known(tail, depth + 1, True)) and not whole:
                return f"{self._value(head, depth, False) or head}: {found}"
            found = self._known(core, depth + 1, whole)
            return found and text.replace(core, found, 1)
        for joint in _JOINTS:
            if len(parts := re.split(joint, text)) > 1:
                pairs = [(part, self._value(part, depth, whole)) for part in parts[::2]]
                rest = (old for old, new in pairs if not new)
                if any(new for _, new in pairs) and (not whole or all(map(_is_name, rest))):
                    parts[::2] = [new or self._as_written(old) for old, new in pairs]
                    return "".join(parts)
        return None


def _is_name(text: str) -> bool:
    return all(map(_NAME_WORD.fullmatch, text.split()))


def _may_be_a_name(value: str, pattern: Pattern, piled_up: bool) -> bool:
    if _is_name(value):
        return True
    # A lone word or a capitalised phrase is probably a user's, unless patterns are being piled up to fit it.
    return not piled_up and (" " not in value or (value[0].isupper() and len(_words(pattern)) > 1))


def _with_citations(translation: str, english: str) -> str:
    """A section of the US export rules, such as 742.6, is no decimal."""
    for section in re.findall(r"\b7\d\d\.\d\d?\b", english) if "CFR" in english else ():
        translation = translation.replace(section.replace(".", ","), section)
    return translation


def _bare(source: str, text: str) -> Iterator[tuple[str, str]]:
    """The message, and without its first value if that is a sentence of its own, which is read apart."""
    yield source, text
    if re.match(r"\{0\} [A-Z][a-z]*[ ,]", source) and text.startswith("{0} "):
        first, second = (HOLE.sub(lambda at: f"{{{int(at[0][1:-1]) - 1}}}", it[4:]) for it in (source, text))
        yield first, second


def _in_case_of(text: str, found: str) -> str:
    """Its first letter, unless that starts an abbreviation."""
    if text[0].isupper():
        return found[0].upper() + found[1:]
    return found if found[1:2].isupper() else found[0].lower() + found[1:]


def _words(pattern: Pattern) -> list[str]:
    """Those that stand apart from the values, so that a text which matches holds them too."""
    return re.findall(r"(?<![A-Za-z\0])[A-Za-z]+(?![A-Za-z\0])", "\0".join(pattern.parts))


_catalog = cache(translations)


@cache
def _translator(language: Language) -> Translator:
    return Translator(language, _catalog(language.catalog))


def translated(text: str) -> str:
    """In the current language."""
    return _translator(current())(text) if current().catalog else text
