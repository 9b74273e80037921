"""`quotient read`: what a file, folder or zip would import as."""

import gc
import json
from pathlib import Path

import click

from formats.base import Reading
from formats.fields import printable
from formats.gc_pause import gc_paused
from tco.problems import BadInput


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, for each path in order.")
def command(paths: tuple[str, ...], as_json: bool) -> None:
    """Say what each file, folder or zip would import as.

    The format is recognised by content. Exits 1 if any path could not be read.
    """
    # Here, so that `quotient --help` does not wait for every reader.
    with gc_paused():
        from formats.reading import read_path

        gc.freeze()  # modules last as long as the process, so neither a read nor the exit need search them
    failed = False
    for path in paths:
        try:
            if not path:
                raise BadInput("PATH", "Is empty. Name a file, folder or zip.")
            reading = read_path(Path(path))
        except BadInput as error:
            failed = True
            for problem in error.problems:
                click.echo(f"Error: {printable(str(problem))}", err=True)
            if as_json:
                click.echo(json.dumps({"path": path, "error": str(error)}))
        else:
            summary = json.dumps({"path": path, **reading.summary()}) if as_json else None
            click.echo(summary or _for_people(path, reading))
    if failed:
        raise SystemExit(1)


def _for_people(path: str, reading: Reading) -> str:
    body = [*reading.lines(), *(f"Warning: {warning}" for warning in reading.warnings)]
    title = f"{path}: {reading.kind.replace('_', ' ')} ({reading.format})"
    return "\n  ".join(map(printable, [title, *body]))
