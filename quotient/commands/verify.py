"""`quotient verify`"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from core.paths import data_dir
from reports.seal.keys import Identity
from reports.terminal import plain, ranking_text
from tco.case import Case
from tco.problems import BadInput

if TYPE_CHECKING:
    from reports.verification import Verdict


@click.command()
@click.argument("pdf_path", metavar="PDF", type=click.Path(path_type=Path))
@click.option(
    "--trust",
    metavar="CERTIFICATE",
    type=click.Path(path_type=Path),
    help="The issuing deployment's certificate. By default, this deployment's.",
)
@click.option(
    "--trust-timestamp",
    "authority",
    metavar="CERTIFICATE",
    type=click.Path(path_type=Path),
    help="The timestamp authority's certificate. By default, the one this deployment uses.",
)
@click.option("--recompute", is_flag=True, help="Also compute the embedded figures again.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, for scripts.")
def command(
    pdf_path: Path, trust: Path | None, authority: Path | None, recompute: bool, as_json: bool
) -> None:
    """Check that a report is sealed, whole and unchanged."""
    # `quotient --help` imports every command, and pyHanko is slow to load.
    from reports.verification import verify

    content, own = pdf_path.read_bytes(), Identity(data_dir())
    trusted = [trust] if trust else _own_certificates(own)
    verdict = verify(content, *trusted, authority=authority or own.authority(), recompute=recompute)
    if as_json:
        click.echo(json.dumps(verdict.summary(), indent=2))
    if not verdict.valid:
        raise BadInput(str(pdf_path), plain(f"Not valid. {' '.join(verdict.problems)}"))
    if not as_json:
        click.echo("\n".join(_lines(verdict)))


def _own_certificates(identity: Identity) -> list[Path]:
    path = identity.certificate_path
    if not path.exists():
        fix = "Get certificate.pem from whoever made the report, and pass it with --trust."
        raise BadInput(str(path), f"This deployment has no certificate, so it sealed nothing. {fix}")
    return identity.certificate_paths()


def _lines(verdict: "Verdict") -> Iterator[str]:
    seal, data = verdict.seal, verdict.data
    assert seal and data, "a valid report has both"
    yield "Valid: the seal is intact, covers the whole file and chains to the trusted certificate."
    yield f"Report:       {plain(data.title)}"
    yield f"Status:       {'draft, without sign-offs' if data.status == 'draft' else 'issued'}"
    yield f"Sealed by:    {plain(seal.signer)}"
    if seal.sealed_at:
        yield f"Sealed at:    {seal.sealed_at:%Y-%m-%d %H:%M %Z}, by that machine's clock"
    if seal.timestamped_at:
        stamp = plain(f"Timestamp:    {seal.timestamped_at:%Y-%m-%d %H:%M %Z}, by {seal.timestamp_authority}")
        yield stamp if seal.timestamp_trusted else f"{stamp} (unchecked: see --trust-timestamp)"
    for each in (data.award or {}).get("signoffs", ()):
        yield plain(f"Approved by:  {each['name']} for {each['role']}, {each['at']}")
    if relaxed := (data.award or {}).get("relaxed"):
        yield plain(f"Relaxed rule: one person could sign for several roles. {relaxed}")
    yield f"File SHA-256: {seal.file_sha256}"
    if not data.case:
        yield "This report is for a bidder, so it holds no figures to recompute."
    if not verdict.recomputed:
        return
    yield "\nReplaying the embedded trace gives the embedded figures."
    if data.contract:
        yield "The contract's review was computed again from the embedded bills, work and outages."
    if verdict.differences:
        yield "Today's method differs, which doesn't make the report invalid:"
        yield from (f"- {plain(difference)}" for difference in verdict.differences)
    else:
        yield "Today's method gives the same figures."
    if verdict.today:
        yield "\n" + ranking_text(Case.load(data.case), verdict.today)
