"""The languages that people read Quotient in, and the one door into each."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from babel import Locale
from babel.numbers import get_decimal_symbol
from django.utils import translation

from tco.words import Reader, reader

ENGLISH = "en"
LANGUAGES = {
    ENGLISH: "English",
    "es": "Español (1.234,5)",
    "es-mx": "Español (1,234.5)",
    "pt-br": "Português (Brasil)",
}
LOCALE_FOLDER = Path(__file__).parent / "locale"
TEMPLATE_BUILTINS = ["django.templatetags.i18n", "core.templatetags.wording"]
FORM_FIELD = "_language"
"""Tells which language a form was drawn in, and so which marks its numbers use."""


def current() -> str:
    return translation.get_language() or ENGLISH


def decimal_mark() -> str:
    who = reader.get()
    return get_decimal_symbol(who.locale) if who else "."


@contextmanager
def speaking(code: str | None) -> Iterator[str]:
    """Sets the language of templates and of `tco.words` together."""
    code = code if code in LANGUAGES else ENGLISH
    token = reader.set(None if code == ENGLISH else Reader(Locale.parse(code, sep="-"), translation))
    try:
        with translation.override(code):
            yield code
    finally:
        reader.reset(token)
