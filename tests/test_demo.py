import datetime

import pytest

from catalog.facts import builtin
from quotient.demo import demo_case
from tco.evaluation import evaluate


@pytest.mark.parametrize("today", [datetime.date(2026, 12, 25), datetime.date(2032, 2, 29)])
def test_the_demo_ranks_every_offer_whenever_it_is_loaded(today):
    case = builtin(demo_case(today))
    assert case.rfp.demo and case.rfp.as_of == today
    assert {workload.kind for workload in case.workloads} == {"inference", "training"}
    assert all(option.rank for option in evaluate(case).options)
