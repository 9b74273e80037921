"""`quotient export-check`: classify chips and flag transactions."""

import datetime
import json
from pathlib import Path
from typing import Any

import click

from catalog.export import pack
from formats.fields import printable
from formats.folders import file_on_disk
from tco.export.decision import CAUTION, EXCEPTIONS, OUTCOMES, POLICIES
from tco.export.questions import answers
from tco.problems import BadInput


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list, in order.")
@click.option(
    "--rules",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A rule pack to lay over the shipped rules.",
)
def command(file: Path, as_json: bool, rules: Path | None) -> None:
    """Flag export questions for counsel.

    FILE is a JSON list. An object with a destination is a transaction; any other is a chip to classify.
    """
    known = pack.shipped()
    if rules:
        known = pack.checked_overlay(known, pack.read_pack(rules.name, rules.read_bytes()))
    source = file_on_disk(file)
    if source.json is None and source.json_problem:
        raise source.json_problem
    try:
        found = answers(known, source.json, datetime.date.today())
    except BadInput as error:
        raise BadInput(file.name, str(error)) from None
    if as_json:
        click.echo(json.dumps(found, indent=2))
        return
    for number, answer in enumerate(found, 1):
        click.echo(f"{number}. " + "\n   ".join(map(printable, _for_people(answer))))
    click.echo(CAUTION)


def _for_people(answer: dict[str, Any]) -> list[str]:
    if "outcome" not in answer:
        lines = [answer["eccn"] or "Outside 3A090 and 4A090", f"Basis: {answer['basis']}"]
    else:
        lines = [OUTCOMES[answer["outcome"]]]
        if answer["outcome"] == "licence_required":
            lines.append(f"Review policy: {POLICIES.get(answer['review_policy'], 'not known')}")
            lines.append(EXCEPTIONS[answer["nac_aca"]])
        lines += [f"{rule['title']} ({rule['citation']}) [{rule['status']}]" for rule in answer["fired"]]
        lines += [f"Ask: {question}" for question in answer["questions"]]
    return [
        *lines,
        *(f"Missing: {name}" for name in answer["missing"]),
        *(f"Warning: {text}" for text in answer["warnings"]),
    ]
