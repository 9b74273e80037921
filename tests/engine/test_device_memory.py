from pathlib import Path

import pytest

from catalog.facts import builtin
from formats.case_file import read_case_path
from tco.evaluation import evaluate
from tco.records import changed


@pytest.mark.parametrize(
    ("sheet", "state"),
    [
        ({}, "pass"),  # 79.6 GiB are 85.5 GB
        ({"device_reported_gib": None}, "unknown"),
        ({"device_reported_gib": 75}, "fail"),
        ({"device_reported_gib": None, "memory_gb": 75}, "fail"),
    ],
)
def test_a_plan_of_82_gb_is_held_against_what_the_device_reports(sheet, state):
    case = builtin(read_case_path(Path(__file__).parent / "cases/device-memory.yaml"))
    chips = [chip.model_copy(update=sheet) for chip in case.facts.accelerators]
    (option,) = evaluate(changed(case, facts=changed(case.facts, accelerators=chips))).options
    assert option.value("training_memory_gb") == pytest.approx(81.6, abs=0.05)
    assert option.gates["memory"].state == state
