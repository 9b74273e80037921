"""Starts Django for the commands and servers that need it."""

import os
from collections.abc import Sequence

import django
from django.core.management import execute_from_command_line


def select_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "quotient.settings")


def setup() -> None:
    select_settings()
    django.setup()


def manage(arguments: Sequence[str]) -> None:
    select_settings()
    execute_from_command_line(["quotient manage", *arguments])
