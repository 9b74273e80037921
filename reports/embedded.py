"""The frozen case and result that travel inside a PDF, and their recomputation."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np

from tco import upgrades
from tco.case import Case
from tco.contract.sealed import SealedReview
from tco.problems import BadInput
from tco.records import Record, canonical_json
from tco.results import Option, Result

NAME = "quotient.json"
FORMAT = 1
TOLERANCE = 1e-9
Status = Literal["draft", "issued"]


class Embedded(Record):
    """Case and result stay plain data, so a report verifies even after their types have changed."""

    format: int
    status: Status
    title: str
    case: dict[str, Any]
    result: dict[str, Any]
    award: dict[str, Any] | None = None
    """What was awarded, and who approved it when."""
    contract: dict[str, Any] | None = None
    """Of a contract's review: its order, terms, actuals and figures."""
    case_version: int = 1
    result_version: int = 1

    def read_case(self) -> Case:
        return Case.load(upgrades.upgraded("case", self.case, self.case_version))

    def read_result(self) -> Result:
        return Result.load(upgrades.upgraded("result", self.result, self.result_version))


class Stored(NamedTuple):
    """A case and its result as they were written and hashed."""

    case_json: str
    result_json: str
    case_version: int
    result_version: int

    @classmethod
    def of(cls, case: Case, result: Result) -> "Stored":
        today = upgrades.version()
        return cls(case.canonical(), result.model_dump_json(exclude_unset=True), today, today)


NO_FIGURES = Stored("{}", "{}", 1, 1)
"""For a report that goes to a bidder."""


def pack(
    title: str,
    stored: Stored,
    status: Status,
    award: dict[str, Any] | None = None,
    contract: dict[str, Any] | None = None,
) -> bytes:
    """Both go in as the text that they are, since parsing megabytes of traces is slow."""
    versions = {"case_version": stored.case_version, "result_version": stored.result_version}
    more = versions | ({"contract": contract} if contract else {})
    rest = json.dumps({"format": FORMAT, "status": status, "title": title, "award": award, **more})
    return f'{rest[:-1]},"case":{stored.case_json},"result":{stored.result_json}}}'.encode()


def unpack(content: bytes) -> Embedded:
    try:
        data = json.loads(content)
        version = data["format"]
    except (ValueError, TypeError, KeyError):
        raise BadInput(NAME, "The embedded data can't be read.") from None
    if version != FORMAT:
        raise BadInput(NAME, f"This release reads report format {FORMAT}, not {version}. Upgrade Quotient.")
    return Embedded.load(data)


def replay_mismatches(embedded: Embedded) -> Iterator[str]:
    """Where the embedded figures don't follow from the embedded trace, or belong to another case."""
    result = embedded.read_result()
    if hashlib.sha256(canonical_json(embedded.case).encode()).hexdigest() != result.case_sha256:
        yield "The embedded result was computed from another case than the embedded one."
    for option in result.traced:
        try:
            yield from (f"{_name(option)}: {mismatch}" for mismatch in _replay(option))
        except (IndexError, KeyError, TypeError, ValueError):
            yield f"{_name(option)}: its trace can't be replayed."


def _replay(option: Option) -> Iterator[str]:
    values = option.trace.replay()
    stated = [
        (node.label, node.value, at) for at, node in enumerate(option.trace.nodes) if node.kind == "step"
    ]
    stated += [(f.label, f.value, f.node) for f in (*option.figures.values(), *option.categories.values())]
    for label, value, at in dict.fromkeys(stated):
        if value is not None and not np.allclose(values[at], value, rtol=TOLERANCE, atol=1e-12):
            yield f"{label} does not follow from its trace."


def differences(then: Result, now: Result) -> Iterator[str]:
    """How today's method answers differently."""
    before, after = ({_name(each): _compared(each.summary()) for each in one.traced} for one in (then, now))
    for name in before | after:
        if name not in before or name not in after:
            yield f"{name}: only in the {'report' if name in before else 'evaluation made today'}."
            continue
        for key in before[name] | after[name]:
            if not _same(old := before[name].get(key), new := after[name].get(key)):
                yield f"{name}: {key} was {json.dumps(old)} and is now {json.dumps(new)}."


def review_differences(embedded: Embedded) -> Iterator[str]:
    """How a contract's review comes out today, from the embedded promise and actuals."""
    if embedded.contract is None:
        return
    today = SealedReview.load(embedded.contract).recomputed(embedded.read_case(), embedded.read_result())
    before, after = (dict(_figures(each, "review")) for each in (embedded.contract["review"], today.dump()))
    for key in before | after:
        old, new = before.get(key), after.get(key)
        if old is None or new is None or not np.isclose(old, new, rtol=TOLERANCE, atol=1e-6):
            yield f"{key} was {json.dumps(old)} and is now {json.dumps(new)}."


def _figures(data: object, place: str) -> Iterator[tuple[str, float]]:
    if isinstance(data, dict | list):
        for key, each in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _figures(each, f"{place}.{key}")
    elif isinstance(data, int | float):
        yield place, data


def _name(option: Option) -> str:
    return f"{option.offer} for {option.workload}" + (f" at {option.site}" if option.site else "")


def _compared(summary: dict[str, Any]) -> dict[str, Any]:
    return {
        **{key: value for key, value in summary.items() if not isinstance(value, dict | list)},
        **{f"{name} cost": value for name, value in summary["present_cost_by_category"].items()},
        **{f"{name} gate": gate["state"] for name, gate in summary["gates"].items()},
    }


def _same(old: object, new: object) -> bool:
    if isinstance(old, float) and isinstance(new, float):
        return bool(np.isclose(old, new, rtol=TOLERANCE, atol=1e-12))
    return old == new
