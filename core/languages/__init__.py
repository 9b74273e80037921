"""Pages and PDFs in Spanish and Portuguese.

A result's sentences are stored in English, under its digest, and read later in any language. So text is
translated as it leaves, by matching it against a catalog, and not where it is written.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    catalog: str = ""
    """Its folder of translations, and Babel's name for it."""
    decimal_comma: bool = False


ENGLISH = Language("en", "English")
LANGUAGES = {
    language.code: language
    for language in (
        ENGLISH,
        Language("es", "Español (1.234,5)", "es", decimal_comma=True),
        Language("es-mx", "Español (1,234.5)", "es"),
        Language("pt-br", "Português (Brasil)", "pt_BR", decimal_comma=True),
    )
}
_current = ContextVar("language", default=ENGLISH)


def current() -> Language:
    return _current.get()


@contextmanager
def speaking(code: str | None) -> Iterator[Language]:
    token = _current.set(LANGUAGES.get(code or "", ENGLISH))
    try:
        yield _current.get()
    finally:
        _current.reset(token)
