"""An estimate with its chart, beside evaluating a case with its analysis, in CPU time.

Run `python -m benchmarks.estimating ../shared/cases/chat-mexico.yaml`. It exits 1 when over its target.
"""

import datetime
import sys
from pathlib import Path

from benchmarks.measuring import at_most, least_cpu_s
from catalog.facts import builtin
from catalog.market.prices import shipped
from formats.case_file import read_case_path
from procurement.budget.estimate import estimate
from procurement.budget.question import Question
from reports.budget.chart import chart
from tco.case.analysis import Analysis
from tco.evaluation import evaluate
from tco.records import changed

QUESTION = Question(work="chat", model="Llama 3.3 70B", volume=9e10, unit="tokens_per_month", country="MX")


def main(path: str = "../shared/cases/chat-mexico.yaml") -> bool:
    case = builtin(read_case_path(Path(path)))
    case = changed(case, rfp=changed(case.rfp, analysis=Analysis()))
    estimating_s, evaluating_s = least_cpu_s(
        lambda: chart(QUESTION, estimate(QUESTION, shipped(), datetime.date.today())),
        lambda: evaluate(case),
        repeats=3,
    )
    print(f"Estimating: {estimating_s:.2f} s. Evaluating: {evaluating_s:.2f} s.")
    return at_most("An estimate with its chart, over an evaluation", estimating_s / evaluating_s, 1)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
