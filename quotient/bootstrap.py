"""Starts Django for the commands and servers that need it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tco.problems import BadInput


def select_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quotient.settings")


def setup() -> None:
    import django

    select_settings()
    django.setup()


def setup_languages() -> None:
    """Enough of Django to translate a document, with no secret key, apps or database."""
    import django
    from django.conf import settings

    from core import languages

    if not settings.configured:
        settings.configure(LANGUAGE_CODE=languages.ENGLISH, LOCALE_PATHS=[languages.LOCALE_FOLDER])
        django.setup()


def manage(arguments: Sequence[str]) -> None:
    from django.core.management import execute_from_command_line

    select_settings()
    execute_from_command_line(["quotient manage", *arguments])


@contextmanager
def database() -> Iterator[None]:
    """Sets Django up for a command, and reports a database that can't be used without a traceback."""
    from django.db import DatabaseError, connection

    setup()
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        place = connection.settings_dict["NAME"] if connection.vendor == "sqlite" else "DATABASE_URL"
        raise BadInput(place, f"the database can't be opened: {error}") from None
    try:
        yield
    finally:
        connection.close()
