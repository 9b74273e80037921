"""Laying out and sealing the scorecard of 20 offers for two workloads, in CPU time and peak memory.

Run `python -m benchmarks.scorecard [FILE]`; FILE keeps the PDF. It exits 1 when a ratio is over its target.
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

from tco.case import Case
from tco.results import Result

OFFERS = 20
TARGET_S = 15
TARGET_MB = 500
DRAWS = 100
"""The number of draws changes no table's size."""


def many_offers(count: int) -> Case:
    """The demo's offers over and over, each time dearer and later, so that few rows read alike."""
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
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


def render(folder: Path) -> None:
    """A worker's job, from the stored JSON to the sealed file. It loads its libraries only once."""
    import weasyprint  # noqa: F401

    from reports.pdf import sealed_pdf
    from reports.seal.keys import deployment_identity

    start = time.process_time()
    case = Case.load(json.loads((folder / "case.json").read_text()))
    result = Result.load(json.loads((folder / "result.json").read_text()))
    (folder / "scorecard.pdf").write_bytes(sealed_pdf(case, result, deployment_identity(folder)))
    (folder / "seconds").write_text(str(time.process_time() - start))


def main(keep: str | None = None) -> int:
    from reports.seal.keys import deployment_identity
    from tco.evaluation import evaluate

    case = many_offers(OFFERS)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        deployment_identity(folder)
        (folder / "case.json").write_text(json.dumps(case.dump()))
        (folder / "result.json").write_text(json.dumps(evaluate(case).dump()))
        # In a process of its own, so that evaluating counts toward neither figure.
        worker = subprocess.Popen([sys.executable, "-m", "benchmarks.scorecard", "--render", name])
        _, status, used = os.wait4(worker.pid, 0)
        if status:
            return 1
        seconds = float((folder / "seconds").read_text())
        if keep:
            Path(keep).write_bytes((folder / "scorecard.pdf").read_bytes())
    cold_s, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss * 1024 / 1e6
    print(f"{OFFERS} offers: {seconds:.1f} s, {seconds / TARGET_S:.2f} of the {TARGET_S} s target")
    print(f"With starting Python and loading its libraries: {cold_s:.1f} s")
    print(f"Peak memory: {megabytes:.0f} MB, {megabytes / TARGET_MB:.2f} of the {TARGET_MB} MB target")
    return int(seconds > TARGET_S or megabytes > TARGET_MB)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--render"]:
        render(Path(sys.argv[2]))
    else:
        sys.exit(main(*sys.argv[1:]))
