import pytest
from pytest import approx

from tco.problems import BadInput
from tests.engine.small import CLOUD, OFFER, case_data, line, result_of

# 730 jobs of 10 hours keep ten running at once. Two fit a unit of eight, with two accelerators left over.
BATCH = {"id": "work", "kind": "batch", "model": "Reservoir", "jobs_per_month": 730, "precision": "fp64"}
TIMED = {"job_hours": 10, "job_accelerators": 3, "job_precision": "fp64"}


def batch_data(workload=None, evidence=None, offer=None):
    data = case_data(offer={"evidence": {"work": TIMED | (evidence or {})}} | (offer or {}))
    return data | {"workloads": [BATCH | (workload or {})]}


def batch(**changes):
    return result_of(batch_data(**changes)).options[0]


def test_cost_per_completed_job():
    found = batch()
    assert (found.value("units"), found.result_name, found.rank) == (5, "completed job", 1)
    assert found.value("cost_per_result") == approx(500_000 / (12 * 730))


def test_failed_jobs_peaks_and_large_jobs_take_more_units():
    assert batch(workload={"success_rate": 0.5}).value("units") == 10
    assert batch(workload={"peak_to_mean": 1.5}).value("units") == 8
    assert batch(evidence={"job_accelerators": 12}).value("units") == 20


def test_on_demand_pays_for_the_hours_of_failed_jobs_too():
    found = batch(offer=CLOUD | {"lines": [line(8, every="used_hour")]}, workload={"success_rate": 0.8})
    assert found.value("cost_per_result") == approx(10 / 0.8 * 8 / 2)


@pytest.mark.parametrize(
    ("workload", "evidence", "state"),
    [
        ({"precision": "fp32", "deadline_hours": 10}, {}, "pass"),
        ({}, {"job_precision": "fp32"}, "fail"),
        ({"precision": "bf16"}, {"job_precision": "fp16"}, "fail"),
        ({"deadline_hours": 9}, {}, "fail"),
        ({}, {"job_precision": None}, "unknown"),
        ({}, {"grade": "estimated"}, "unknown"),
        ({}, {"job_hours": None, "job_accelerators": None}, "unknown"),
    ],
)
def test_the_service_level(workload, evidence, state):
    assert batch(workload=workload, evidence=evidence).gates["service_level"].state == state


def test_double_precision_on_a_chip_without_it_is_questioned():
    found = batch(offer={"system": OFFER["system"] | {"accelerator": "Gaudi 2"}})
    assert "no hardware" in found.gates["service_level"].reason


def test_memory_and_a_fixed_quantity():
    states = [
        batch(workload={"memory_gb": gb}).gates["memory"].state for gb in (256, 257, None)
    ]  # 3 × 79.6 GiB
    assert states == ["pass", "fail", "unknown"]
    assert batch(offer={"units": 4}).gates["capacity"].fix == "Raise the quantity by 1."


def test_half_a_timing_is_refused():
    with pytest.raises(BadInput, match="Give both the wall time"):
        batch(evidence={"job_accelerators": None})
