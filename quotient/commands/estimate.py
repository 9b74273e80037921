"""`quotient estimate`"""

import datetime
import json
from pathlib import Path

import click

from catalog.market.prices import shipped
from core.forms.numbers import read_number
from core.whole_files import write
from procurement.budget.config import size_in
from procurement.budget.estimate import estimate
from procurement.budget.question import Question
from procurement.intake.presets.library import WORKLOADS
from quotient import bootstrap
from reports.budget.shown import as_text
from tco.problems import BadInput, Problem

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--model", required=True, metavar="NAME", help="Such as 'Llama 3.3 70B'.")
@click.option("--tokens-per-month", metavar="N", help="Of replies, such as 90B.")
@click.option("--requests-per-day", metavar="N", help="In place of tokens.")
@click.option("--users-per-day", metavar="N", help="In place of tokens.")
@click.option("--tokens-per-run", metavar="N", help="For fine-tuning and pre-training.")
@click.option("--country", required=True, metavar="CODE", help="Such as BR, MX or US.")
@click.option("--preset", type=click.Choice(list(WORKLOADS)), default="chat", help="The kind of work.")
@click.option("--currency", metavar="CODE", help="The country's, if a rate for it is shipped, or else USD.")
@click.option("--config", type=_FILE, metavar="FILE", help="The config.json of a model that is not built in.")
@click.option("--set", "changes", multiple=True, metavar="NAME=VALUE", help="Change an assumption.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
@click.option("--pdf", type=_FILE, metavar="FILE", help="Write it on one page.")
def command(
    model: str,
    country: str,
    preset: str,
    currency: str | None,
    config: Path | None,
    changes: tuple[str, ...],
    as_json: bool,
    pdf: Path | None,
    **volumes: str | None,
) -> None:
    """Budget owning, reserving, renting and an API, from shipped data alone."""
    given = {unit: text for unit, text in volumes.items() if text is not None}
    if len(given) != 1:
        raise click.UsageError("Give one volume, such as --tokens-per-month 90B.")
    ((unit, text),) = given.items()
    option = "--" + unit.replace("_", "-")
    try:
        volume = float(read_number(text))
    except BadInput as error:
        raise error.within(option) from None
    answers = {"work": preset, "model": model, "volume": volume, "unit": unit, "country": country}
    answers |= {"currency": currency} | (size_in(str(config), config.read_bytes()) if config else {})
    answers |= dict(change.partition("=")[::2] for change in changes)
    if WORKLOADS[preset].stated["kind"] == "training" and unit == "tokens_per_month":
        runs = answers.get("runs_per_year") or WORKLOADS[preset].spec()["runs_per_year"]
        answers |= {"unit": "tokens_per_run", "volume": volume * 12 / (float(read_number(str(runs))) or 1)}
    try:
        question = Question.load(answers)
    except BadInput as error:
        places = {"volume": option, "unit": option} | {n: f"--{n}" for n in ("model", "country", "currency")}
        raise BadInput.of(Problem(places.get(p.place, p.place), p.message) for p in error.problems) from None
    found = estimate(question, shipped(), datetime.date.today())
    if pdf:
        # Django and the PDF libraries are slow to load.
        bootstrap.setup_languages()
        from reports.budget.pdf import budget_pdf

        write(pdf.resolve(), budget_pdf(question, found))
    click.echo(json.dumps(found.model_dump(mode="json"), indent=2) if as_json else as_text(question, found))
