"""What one version of the method answers: `python -m tests.method.recording` writes it.

The cases are stored with their catalog facts, so that a corrected datasheet or tax is no change of method.
"""

import datetime
import json
import lzma
import sys
from pathlib import Path

from catalog.facts import builtin
from tco.case import Case
from tco.evaluation import METHOD, evaluate
from tests.engine.contracts import CONTRACTS, contract
from tests.engine.generated import generated
from tests.engine.small import case_data
from tests.engine.test_silence import PAIRS, pair

RECORD = Path(__file__).with_name(f"{METHOD}.json.xz")


def answers(case):
    """Every figure, rank and gate, under one flat name each."""
    found = {}
    for option in evaluate(case).options:
        own = {"rank": option.rank, "complete": option.complete}
        own |= {name: figure.value for name, figure in option.figures.items()}
        own |= {f"category {name}": figure.value for name, figure in option.categories.items()}
        own |= {f"gate {name}": gate.state for name, gate in option.gates.items()}
        spread = option.spread.dump() if option.spread else {}
        own |= {name: spread[name] for name in ("p10", "p50", "p90") if name in spread}
        found |= {f"{option.workload}, {option.offer}, {option.site}: {name}": own[name] for name in own}
    return found


def _cases():
    from quotient.demo import demo_case

    yield "demo", demo_case(datetime.date(2027, 1, 4))
    yield from ((name, Case.load(case_data(**contract(name)))) for name in CONTRACTS)
    yield from ((f"silent on {topic}", Case.load(pair(topic))) for topic in PAIRS)
    for seed in range(8):
        yield f"mixed {seed}", Case.load(generated(seed, analysis={"draws": 20} if seed < 2 else None))


if __name__ == "__main__":
    import os

    import django

    if RECORD.exists():
        sys.exit(f"Method {METHOD} is already recorded. Raise tco.evaluation.METHOD first.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    frozen = {name: builtin(case) for name, case in _cases()}
    record = {name: {"case": case.dump(), "answers": answers(case)} for name, case in frozen.items()}
    for earlier in RECORD.parent.glob("*.json.xz"):
        earlier.unlink()
    RECORD.write_bytes(lzma.compress(json.dumps(record).encode()))
