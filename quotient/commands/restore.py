"""`quotient restore`"""

import shutil
import tempfile
from contextlib import ExitStack
from typing import IO

import click

from core.paths import data_dir
from quotient import bootstrap, environment


@click.command()
@click.argument("file", type=click.File("rb"))
def command(file: IO[bytes]) -> None:
    """Fill an empty deployment from FILE, which `quotient backup` made.

    The database and the file store need not be of the kind that it was made from. Use - for standard input.
    """
    place = file.name
    with bootstrap.database(), ExitStack() as stack:
        from quotient.backups.manifest import fingerprint
        from quotient.backups.restoring import restore

        if not file.seekable():  # a zip is read from its end
            piped, file = file, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(piped, file)
        restored = restore(file, place)
    click.echo(f"Restored {restored.summary()}, as of {restored.created_at:%Y-%m-%d %H:%M} UTC.")
    if fingerprint(environment.secret_key(data_dir())) != restored.secret_fingerprint:
        click.echo(
            "The secret key isn't the one that this backup's deployment used, so authenticator apps won't "
            "work. Set QUOTIENT_SECRET_KEY as it was there, or unset it if it was unset.",
            err=True,
        )
    for name in restored.damaged_files:
        click.echo(f"Already missing or altered when the backup was made: {name}", err=True)
