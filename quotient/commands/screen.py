"""`quotient screen`: look for names on a restricted-party list."""

import json
from pathlib import Path

import click

from formats.fields import printable
from formats.reading import joined, read_path
from formats.screening.listing import ScreeningList, usable
from tco.problems import BadInput
from tco.screening.matcher import Match, Matcher, can_screen
from tco.screening.names import MAX_NAME_LENGTH


@click.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option(
    "--list",
    "paths",
    metavar="FILE",
    multiple=True,
    required=True,
    help="A list, or a folder or zip of one. Repeat it for OFAC's alt.csv, or for a second list.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, for each name in order.")
def command(names: tuple[str, ...], paths: tuple[str, ...], as_json: bool) -> None:
    """Look for each name on the Consolidated Screening List or OFAC's SDN list.

    Only names are compared. Ownership is not checked.
    """
    for number, name in enumerate(names, 1):
        if not name.strip() or len(name) > MAX_NAME_LENGTH:
            raise BadInput(f"NAME {number}", f"Give a name of 1 to {MAX_NAME_LENGTH:,} characters.")
    lists = _lists(paths)
    for warning in (warning for each in lists for warning in each.warnings):
        click.echo(f"Warning: {printable(warning)}", err=True)
    matcher = Matcher(entry for each in lists for entry in each.entries)
    for name in names:
        matches = matcher.matches(name)
        screened = bool(matches) or can_screen(name)
        if not screened:
            click.echo(
                f"Warning: {printable(name)} is not screened. Give its name in Latin letters.", err=True
            )
        if as_json:
            click.echo(json.dumps({"name": name, "matches": list(map(_json, matches)), "screened": screened}))
        elif screened:
            click.echo(printable(name if matches else f"{name}: no match"))
            for match in matches:
                alias = "" if match.matched == match.entry.name else f" (as {match.matched})"
                click.echo(f"  {match.score:.2f}  {match.entry.name}{alias}  [{match.entry.source}]")
    click.echo("Only names are compared. Ownership is not checked.", err=True)


def _lists(paths: tuple[str, ...]) -> list[ScreeningList]:
    if not all(paths):
        raise BadInput("--list", "Is empty. Name a file, folder or zip.")
    readings = {path: read_path(Path(path)) for path in paths}
    ofac = {path: each for path, each in readings.items() if each.format.startswith("ofac-")}
    if len(ofac) > 1:
        name = ", ".join(ofac)
        readings = {path: each for path, each in readings.items() if path not in ofac}
        readings[name] = joined(name, ofac)
    return [usable(path, reading) for path, reading in readings.items()]


def _json(match: Match) -> dict[str, object]:
    return {**match.entry._asdict(), "score": match.score, "matched": match.matched}
