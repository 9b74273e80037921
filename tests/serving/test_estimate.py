import numpy as np

from catalog.facts import builtin
from catalog.published.sweeps import published
from tco.case import Case
from tco.inference.estimate import estimated_runs
from tco.situation import situations
from tests.engine.small import OFFER, case_data


def ratios():
    """The estimated rate over the published one, at the same layout and load."""
    for sweep in published():
        workload = sweep.model_dump(include={"model", "precision", "input_tokens", "output_tokens"})
        offer = {"system": OFFER["system"] | {"accelerator": sweep.hardware}}
        case = builtin(Case.load(case_data(workload=workload, offer=offer, evidence={"file": None})))
        (situation,) = situations(case, case.offers[0], case.workloads[0])
        runs = estimated_runs(situation, case.workloads[0])
        estimated = {(run.accelerator_count, run.concurrency): run.output_tokens_per_s for run in runs}
        for requests, rate, *_ in sweep.loads:
            if guess := estimated.get((sweep.accelerator_count, requests)):  # absent past the cache's size
                yield guess / rate


def test_the_estimate_is_of_the_size_of_published_rates():
    found = list(ratios())
    assert len(found) > 50
    assert 0.7 < np.median(found) < 1.1 and min(found) > 1 / 3 and max(found) < 3
