from pathlib import Path
from typing import Any

import yaml
from django.core.management.base import BaseCommand, CommandError, CommandParser

from catalog import edits
from tco.problems import BadInput


class Command(BaseCommand):
    help = "Add or replace datasheets from a YAML file with the keys accelerators and systems."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            # Every value is read as text, or YAML would turn `as_of: 2027-03-15` into a date.
            changed = edits.save(edits.Edits.load(yaml.load(file.read_bytes(), yaml.BaseLoader)))
        except (BadInput, OSError, yaml.YAMLError) as error:
            raise CommandError(f"{file}: {error}") from None
        self.stdout.write(f"Datasheets added or changed: {changed}.")
