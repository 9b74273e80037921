import pytest
from pytest import approx

from tco.problems import BadInput
from tests.engine.small import CLOUD, line, option, run

PRICES = {"input_price": 0.2, "output_price": 0.6, "quota_tokens_per_minute": 10**7}


def api(prices=None, offer=None, **changes):
    terms = {"kind": "api", "system": None, "lines": [], "endpoint": PRICES | (prices or {})}
    return option(offer=CLOUD | terms | (offer or {}), **changes)


def test_prompts_and_rejected_replies_are_paid_for():
    found = api(workload={"input_tokens": 1200}, evidence={"quality_pass_rate": 0.8})
    assert found.value("cost_per_result") == approx((1.2 * 0.2 + 0.6) / 0.8)
    assert (found.rank, found.summary()["units"], found.gates["facility"].state) == (1, None, "pass")


def test_repairing_rejected_replies_is_priced_or_said_to_be_left_out():
    # A million accepted tokens come with 250 rejected replies of 1,000.
    found = api(workload={"repair_cost": 0.01}, evidence={"quality_pass_rate": 0.8})
    assert found.value("cost_per_result") == approx(0.8 / 0.8 + 250 * 0.01)
    assert "repair of rejected replies" in set(api().not_assessed) - set(found.not_assessed)


def test_cached_input_has_its_own_price():
    assert api({"cached_share": 0.5, "cached_input_price": 0.02}).value("cost_per_result") == approx(0.71)


@pytest.mark.parametrize(("quota", "state"), [(1_200_001, "pass"), (1_199_999, "fail"), (None, "unknown")])
def test_the_rate_limit_must_carry_input_and_output_at_the_peak(quota, state):
    assert api({"quota_tokens_per_minute": quota}).gates["capacity"].state == state


def test_latency_is_unknown_until_measured_and_can_fail():
    assert api(evidence={"file": None}).gates["service_level"].state == "unknown"
    slow = api(runs=[run(tpot=99, accelerator_count=None)])
    assert (slow.gates["service_level"].state, slow.value("cost_per_result")) == ("fail", None)


def test_tokens_train_nothing():
    assert api(training=True).rank is None


def test_a_line_per_unit_is_refused():
    with pytest.raises(BadInput, match=r"lines.0.per: An API offer has no units"):
        api(offer={"lines": [line(5)]})
