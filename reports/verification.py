"""Whether a PDF is a report that a deployment made, unchanged. No Django."""

from dataclasses import asdict, dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from reports import embedded
from reports.seal.checking import BrokenSeal, ForeignFile, Seal, attachment, check_seal, read_certificates
from reports.summary import option_summaries
from tco.evaluation import evaluate
from tco.problems import BadInput
from tco.results import Result


@dataclass
class Verdict:
    problems: list[str] = field(default_factory=list)
    """Any of these makes the report invalid."""
    altered: bool = False
    seal: Seal | None = None
    data: embedded.Embedded | None = None
    recomputed: bool = False
    today: Result | None = None
    differences: list[str] = field(default_factory=list)
    """From today's method. A later correction doesn't make an old report invalid."""

    @property
    def valid(self) -> bool:
        return not self.problems

    def summary(self) -> dict[str, Any]:
        """The keys that outside scripts rely on."""
        seal = self.seal and {
            key: value.isoformat() if isinstance(value, datetime) else value
            for key, value in asdict(self.seal).items()
        }
        summary: dict[str, Any] = {
            "valid": self.valid,
            "problems": self.problems,
            "status": self.data and self.data.status,
            "title": self.data and self.data.title,
            "award": self.data and self.data.award,
            "seal": seal,
            "recomputed": self.recomputed,
        }
        if self.recomputed:
            summary["options"] = option_summaries(self.today) if self.today else []
            summary["differences"] = self.differences
        return summary


def verify(
    pdf: bytes, *certificates: Path, authority: Path | None = None, recompute: bool = False
) -> Verdict:
    trusted = [each for path in certificates for each in read_certificates(path)]
    authorities = read_certificates(authority) if authority else []
    verdict = Verdict()
    try:
        verdict.seal = check_seal(pdf, trusted, authorities)
        content = attachment(pdf, embedded.NAME)
        if content is None:
            raise BadInput("", "The seal is good, but this is not a Quotient report: it holds no case.")
        verdict.data = embedded.unpack(content)
        if recompute and verdict.data.case:
            verdict.problems += embedded.replay_mismatches(verdict.data)
            _evaluate_again(verdict, verdict.data)
    except (BrokenSeal, BadInput) as error:
        verdict.problems.append(str(error))
        verdict.altered = isinstance(error, BrokenSeal) and not isinstance(error, ForeignFile)
    return verdict


def _evaluate_again(verdict: Verdict, data: embedded.Embedded) -> None:
    verdict.recomputed = True
    try:
        verdict.today = evaluate(data.read_case())
    except BadInput as error:
        verdict.differences = [f"Today's method refuses the embedded case. {each}" for each in error.problems]
    else:
        verdict.differences = list(embedded.differences(data.read_result(), verdict.today))
    try:
        verdict.differences += embedded.review_differences(data)
    except BadInput as error:
        verdict.differences += [f"Today's method refuses the embedded actuals. {x}" for x in error.problems]
