import json

import numpy as np
import pytest
from pytest import approx

from tco.expression import Recorder, given, step
from tco.results import Result
from tests.engine.small import case_data, option, result_of


def known(name, value, grade="quoted"):
    return given(name, name, value, "", "a test", grade)


def test_a_formula_cannot_branch_on_a_value():
    with pytest.raises(TypeError):
        bool(known("a", 1))


def test_a_formula_reads_with_the_brackets_that_it_needs():
    a, b, c = known("a", 8), known("b", 4, "assumed"), known("c", 2, "measured")
    recorder = Recorder()
    figure = recorder.figure(step("x", (a - (b - c)) / (b * c) + a * b))
    assert recorder.trace().formula(figure.node) == "(a − (b − c)) ÷ (b × c) + a × b"
    assert (figure.value, figure.grade) == (32.75, "assumed")


def test_a_stored_result_replays_to_its_own_figures():
    result = result_of(case_data(rfp={"discount_rate": 0.1}, site={"energy_price": 0.1}))
    stored = Result.load(json.loads(json.dumps(result.dump()))).options[0]
    values = stored.trace.replay()
    assert {name: float(values[f.node]) for name, f in stored.figures.items()} == result.options[0].summary()[
        "steps"
    ]


def test_a_replay_with_other_inputs_equals_an_evaluation_of_them():
    base = option(site={"energy_price": 0.1})
    prices = np.array([[0.05], [0.3]])
    values = base.trace.replay({"sites.hall.energy_price": prices, "rfp.discount_rate": 0.2})
    again = [option(site={"energy_price": price}, rfp={"discount_rate": 0.2}) for price in (0.05, 0.3)]
    found = values[base.figures["cost_per_result"].node].ravel()
    assert found == approx([other.value("cost_per_result") for other in again], rel=1e-12)


def test_every_input_has_a_source_and_a_default_is_assumed():
    provenance = {"inputs": {"pue": {"source": "Meter reading", "grade": "measured"}}}
    found = option(site=provenance)
    inputs = {
        n.key: n
        for n in map(found.trace.nodes.__getitem__, found.trace.inputs(found.figures["cost_per_result"].node))
    }
    assert all(node.source and node.grade for node in inputs.values())
    assert (inputs["sites.hall.pue"].source, inputs["sites.hall.pue"].grade) == ("Meter reading", "measured")
    assert inputs["offers.buy.lines.0.amount"].grade == "quoted"
    assert inputs["workloads.work.peak_to_mean"].grade == "assumed"
