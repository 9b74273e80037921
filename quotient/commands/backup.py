"""`quotient backup`"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from core import whole_files
from quotient import bootstrap, environment
from tco.problems import BadInput


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, allow_dash=True))
def command(file: Path) -> None:
    """Save the database, stored files and keys in FILE, a zip. Quotient may keep running.

    Use - for standard output.
    """
    with bootstrap.database(), _output(file) as output:
        from quotient.backups.writing import write

        written = write(output)
    click.echo(f"Saved {written.summary()}. It holds every bid and the signing key: guard it.", err=True)
    if environment.text("QUOTIENT_SECRET_KEY"):
        click.echo("QUOTIENT_SECRET_KEY is not in it. Keep that with your other settings.", err=True)
    if written.damaged_files:
        listed = "\n  ".join(written.damaged_files)
        raise BadInput(
            "", f"These files are missing or altered in the store, so the backup lacks them:\n  {listed}"
        )


@contextmanager
def _output(path: Path) -> Iterator[IO[bytes]]:
    """The file appears whole, and only its owner can read it."""
    if str(path) == "-":
        if sys.stdout.isatty():
            raise BadInput("", "Send standard output to a file: quotient backup - > backup.zip")
        yield sys.stdout.buffer
        return
    if path.exists():
        raise BadInput(str(path), "Already exists, and may be your only backup. Choose another name.")
    if not path.parent.is_dir():
        raise BadInput(str(path.parent), "No such folder.")
    with whole_files.written(path, 0o600) as output:
        yield output
