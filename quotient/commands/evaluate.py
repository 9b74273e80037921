"""`quotient evaluate`"""

import json
from collections.abc import Callable
from pathlib import Path

import click

from catalog.facts import builtin
from core.paths import data_dir
from core.whole_files import write
from formats.case_file import read_case_path
from quotient import bootstrap
from reports.summary import result_summary
from reports.terminal import ranking_text
from tco.case import Case
from tco.case.analysis import MAX_DRAWS, Analysis
from tco.evaluation import evaluate
from tco.problems import BadInput
from tco.records import changed
from tco.results import Result


def _file_option(name: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(name, metavar="FILE", type=click.Path(dir_okay=False, path_type=Path), help=help)


@click.command()
@click.argument("case_path", metavar="CASE", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
@_file_option("--pdf", "Write the scorecard, sealed and marked as a draft.")
@_file_option("--decision-pdf", "Write the scorecard's first pages alone, sealed.")
@_file_option("--annex-pdf", "Write the scorecard's full working, sealed.")
@_file_option("--tco-pdf", "Write the TCO report, sealed.")
@_file_option("--xlsx", "Write the workbook, with live formulas.")
@click.option(
    "--draws", type=click.IntRange(0, MAX_DRAWS), metavar="N", help="Simulate, and find the prices to beat."
)
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), metavar="S", help="Of the simulation.")
def command(
    case_path: Path, as_json: bool, draws: int | None, seed: int | None, **files: Path | None
) -> None:
    """Rank the offers of a case file (YAML or JSON)."""
    case = builtin(read_case_path(case_path))
    if stated := {name: value for name, value in (("draws", draws), ("seed", seed)) if value is not None}:
        analysis = changed(case.rfp.analysis or Analysis(), **stated)
        case = changed(case, rfp=changed(case.rfp, analysis=analysis))
    targets = {kind: path for kind, path in files.items() if path}
    for path in targets.values():
        _check_target(path, case_path)
    result = evaluate(case)
    for kind, path in targets.items():
        _write(path, _document(kind, case, result))
        about = "" if kind == "xlsx" else ": sealed, and a draft without sign-offs"
        click.echo(f"Wrote {path}{about}.", err=True)
    click.echo(json.dumps(result_summary(case, result), indent=2) if as_json else ranking_text(case, result))


def _document(kind: str, case: Case, result: Result) -> bytes:
    # Django and the PDF libraries are slow to load.
    bootstrap.setup_languages()
    if kind == "xlsx":
        from reports.workbook.book import workbook

        return workbook(case, result)
    from reports.pdf import annex_pdf, decision_pdf, sealed_pdf, tco_pdf
    from reports.seal.keys import deployment_identity

    makers: dict[str, Callable[..., bytes]] = {
        "pdf": sealed_pdf,
        "decision_pdf": decision_pdf,
        "annex_pdf": annex_pdf,
        "tco_pdf": tco_pdf,
    }
    return makers[kind](case, result, deployment_identity(data_dir()))


def _check_target(path: Path, case_path: Path) -> None:
    if not path.parent.is_dir():
        raise BadInput(str(path), f"There is no folder {path.parent}. Make it, or choose another.")
    if path.exists() and path.samefile(case_path):
        raise BadInput(str(path), "This is the case file itself. Choose another name.")


def _write(path: Path, content: bytes) -> None:
    """All or nothing, so a full disk never leaves half a report in place of a whole one."""
    if path.exists() and not path.is_file():  # A pipe or a device can't be replaced.
        path.write_bytes(content)
        return
    try:
        write(path.resolve(), content)
    except OSError as error:
        raise BadInput(str(path), f"Can't be written: {error.strerror}.") from None
