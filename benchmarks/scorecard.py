"""Laying out and sealing the scorecards of 20 offers for two workloads, in CPU time and peak memory.

Run `python -m benchmarks.scorecard [FOLDER]`. FOLDER keeps the draft, the issued scorecard and the slow
evaluation, which a later run uses again. It exits 1 when a figure is over its target.
"""

import copy
import datetime
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import django

from benchmarks.measuring import at_most
from tco.case import Case
from tco.results import Result

OFFERS = 20
TARGET_S = 15
TARGET_MB = 500
DRAWS = 100
"""The number of draws changes no table's size."""


def _set_up() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()


def many_offers(count: int) -> Case:
    """The demo's offers over and over, each time dearer and later, so that few rows read alike."""
    _set_up()
    from catalog.facts import builtin
    from quotient.demo import demo_case

    data = demo_case(datetime.date.today()).dump()
    originals, data["offers"] = data["offers"], []
    for number in range(count):
        repeat, position = divmod(number, len(originals))
        offer = copy.deepcopy(originals[position])
        offer["id"] += f"-{number + 1}"
        offer["vendor"] += f" {number + 1}"
        offer["lines"][0]["amount"] = round(float(offer["lines"][0]["amount"]) * (1 + 0.12 * repeat), 2)
        offer["delivery"] = str(datetime.date.fromisoformat(offer["delivery"]) + datetime.timedelta(repeat))
        data["offers"].append(offer)
    data["rfp"]["analysis"] = {"draws": DRAWS}
    return builtin(Case.load(data))


def award_of(result: Result) -> dict[str, Any]:
    """Each workload goes to its dearest ranked offer, which is then printed beside the leaders."""
    from procurement.models import lots

    dearest = {one.workload: one for name in result.headlines for one in result.ranking(name) if one.rank}
    choices = [lots.Choice(workload=name, offer=one.offer, site=one.site) for name, one in dearest.items()]
    chosen, signed = lots.chosen(result, choices, None), {"proposal": 1, "at": "2027-01-04 10:00 UTC"}
    return signed | {
        "evaluation": 1,
        "case_sha256": result.case_sha256,
        "result_sha256": "0" * 64,
        "by": "Procurement",
        "lots": [lot.dump() for lot in chosen],
        "mix": "",
        "reason": "A second source.",
        "relaxed": "",
        "signoffs": [
            signed | {"role": role, "name": role.title(), "username": role, "comment": "Agreed."}
            for role in ("procurement", "finance", "legal")
        ],
        "rejections": [],
        "conditions": [
            {"offer": c.lot.offer, "workload": c.lot.workload, "gate": c.gate}
            | {"reason": c.check.reason, "by": "Legal"}
            for c in lots.conditions(chosen)
        ],
        "replaces": None,
    }


def render(folder: Path, status: str) -> None:
    """A worker's job, from the stored JSON to the sealed file. It loads its libraries only once."""
    _set_up()
    import weasyprint  # noqa: F401

    from reports.award.issuing import issued_pdf
    from reports.embedded import Stored
    from reports.pdf import sealed_pdf
    from reports.seal.keys import deployment_identity
    from tco.results import Result
    from tco.upgrades import version

    start = time.process_time()
    case, text, award = ((folder / f"{name}.json").read_text() for name in ("case", "result", "award"))
    inputs = Case.load(json.loads(case)), Result.load(json.loads(text)), deployment_identity(folder)
    stored = Stored(case, text, version(), version())
    if status == "issued":
        pdf = issued_pdf(*inputs, json.loads(award), stored)
    else:
        pdf = sealed_pdf(*inputs, stored=stored)
    (folder / f"{status}.pdf").write_bytes(pdf)
    (folder / "seconds").write_text(str(time.process_time() - start))


def prepare(folder: Path) -> None:
    _set_up()
    from reports.seal.keys import deployment_identity
    from tco.evaluation import evaluate

    deployment_identity(folder)
    case = many_offers(OFFERS)
    result = evaluate(case)
    (folder / "case.json").write_text(json.dumps(case.dump()))
    (folder / "result.json").write_text(result.model_dump_json(exclude_unset=True))
    (folder / "award.json").write_text(json.dumps(award_of(result)))


def measured(folder: Path, status: str) -> bool:
    """In a process of its own, so that nothing else counts toward its figures."""
    worker = subprocess.Popen([sys.executable, "-m", "benchmarks.scorecard", "--render", folder, status])
    _, failed, used = os.wait4(worker.pid, 0)
    if failed:
        return False
    quick = at_most(f"{OFFERS} offers, {status}, s", float((folder / "seconds").read_text()), TARGET_S)
    print(f"With starting Python and loading its libraries: {used.ru_utime + used.ru_stime:.1f} s")
    return at_most("Peak memory, MB", round(used.ru_maxrss * 1024 / 1e6), TARGET_MB) and quick


def main(keep: str | None = None) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(keep or scratch)
        if not (folder / "award.json").exists():
            prepare(folder)
        met = [measured(folder, status) for status in ("draft", "issued")]
    return int(not all(met))


if __name__ == "__main__":
    if sys.argv[1:2] == ["--render"]:
        render(Path(sys.argv[2]), sys.argv[3])
    else:
        sys.exit(main(*sys.argv[1:]))
