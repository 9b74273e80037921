import json

import pytest

from catalog.facts import builtin
from formats.case_file import read_case_path
from tco.evaluation import evaluate


@pytest.mark.parametrize("name", ["chat-mexico", "pretrain-chile"])
def test_figures_and_steps_match_the_independent_results(shared, name):
    result = evaluate(builtin(read_case_path(shared / "cases" / f"{name}.yaml")))
    expected = json.loads((shared / "cases" / f"{name}.expected.json").read_text())["options"]
    for option, wanted in zip(result.options, expected, strict=True):
        found = option.summary()
        found["steps"] = {step: found["steps"][step] for step in wanted["steps"]}
        for key, value in wanted.items():
            assert found[key] == (value if isinstance(value, str) else pytest.approx(value, rel=1e-9)), key
    by_cost = sorted(expected, key=lambda option: option["cost_per_result"])
    ranking = result.ranking(expected[0]["workload"])
    assert [(o.rank, o.offer) for o in ranking] == [(n, o["offer"]) for n, o in enumerate(by_cost, 1)]
