import pytest

from catalog.facts import builtin
from formats.case_file import read_case
from tco.evaluation import evaluate
from tests.independent import cases


@pytest.mark.parametrize("name", cases.NAMES)
def test_figures_and_steps_match_the_independent_results(name):
    check(cases.standalone(name), cases.expected(name))


def test_the_rates_are_those_of_the_public_benchmark(shared):
    content = (cases.FOLDER / "chat-mexico.yaml").read_bytes()
    case = read_case("chat-mexico", content, lambda path: (shared / "cases" / path).read_bytes())
    check(case, cases.expected("chat-mexico"))


def check(case, expected):
    result = evaluate(builtin(case))
    for option, wanted in zip(result.options, expected, strict=True):
        found = option.summary()
        found["steps"] = {step: found["steps"][step] for step in wanted["steps"]}
        for key, value in wanted.items():
            assert found[key] == (value if isinstance(value, str) else pytest.approx(value, rel=1e-9)), key
    by_cost = sorted(expected, key=lambda option: option["cost_per_result"])
    ranking = result.ranking(expected[0]["workload"])
    assert [(o.rank, o.offer) for o in ranking] == [(n, o["offer"]) for n, o in enumerate(by_cost, 1)]
