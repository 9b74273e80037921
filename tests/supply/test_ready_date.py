"""The small case needs 2 units, is evaluated on 2027-01-01 and starts on 2027-04-01."""

import datetime

import pytest

from catalog.facts import builtin
from reports.cells import Cells
from reports.charts.chart import Chart
from reports.document import Table
from reports.sections import supply as section
from tco.case import Case
from tco.evaluation import evaluate
from tco.timeline import Leg
from tests.engine.small import CLOUD, case_data, line, option, result_of


def lead(weeks):
    return {"supply": {"status": "reservable", "observed": "2027-01-01", "lead_time_weeks": weeks}}


def test_a_four_month_slip_with_a_bridge_price_changes_the_winner():
    def ranking(delivery):
        data = case_data(workload={"bridge_price": 1}, offer={"delivery": delivery})
        dearer = {"id": "dearer", "delivery": "2027-03-01", "lines": [line(120_000)]}
        data["offers"].append(data["offers"][0] | dearer)
        return result_of(data).ranking("work")

    on_time, slipped = ranking("2027-04-01"), ranking("2027-08-01")
    assert [(o.offer, o.value("present_cost")) for o in on_time] == [("buy", 200_000), ("dearer", 240_000)]
    assert [(o.offer, o.rank) for o in slipped] == [("dearer", 1), ("buy", 2)]
    late = slipped[1]
    assert late.value("present_cost") == pytest.approx(305_120)  # 200,000 + 4 × 26,280 million at 1
    assert late.gates["delivery"].state == "conditional"
    assert late.value("slack_days") == -122  # 30 + 31 + 30 + 31


def test_the_waits_follow_one_another_and_the_timeline_draws_them(monkeypatch):
    for name, days in (("licence_wait", 30), ("customs_time", 10), ("porting_time", 0)):
        leg = Leg(label=name, days=days, source="Test")
        monkeypatch.setattr(f"tco.scheduling.{name}", lambda situation, leg=leg: [leg])
    case = builtin(Case.load(case_data(offer={"delivery": "2027-02-01", "installation": {"weeks": 2}})))
    result = evaluate(case)
    (found,) = result.options
    assert found.schedule.ready == datetime.date(2027, 3, 27)  # 54 days after 1 February
    assert found.value("slack_days") == found.schedule.slack_days == 5
    blocks = list(section.build(Cells(case, result)).blocks)
    (chart,) = (block for block in blocks if isinstance(block, Chart))
    assert [(bars.name, *bars.starts, *bars.values) for bars in chart.bars] == [
        ("Until delivery", 0, 31),
        ("Licence wait", 31, 30),
        ("Customs", 61, 10),
        ("Installation", 71, 14),
    ]
    assert chart.references[0].value == 90
    (table,) = (b for b in blocks if isinstance(b, Table) and b.caption == "When is it ready?")
    shown = {label: cell.text for label, cell in table.rows}
    assert (shown["Site work"], shown["Porting"]) == ("Not assessed", "0")


def test_an_absent_wait_is_named_where_it_applies():
    assert "Installation" in option().gates["delivery"].reason
    for offer in (CLOUD, {"installation": {"weeks": 0}}):
        assert "Installation" not in option(offer=offer).gates["delivery"].reason


def test_without_a_date_the_lead_time_gives_one_but_not_a_pass():
    found = option(offer={"delivery": None} | lead(8))
    assert found.schedule.ready == datetime.date(2027, 2, 26)
    assert found.gates["delivery"].state == "conditional"
    assert option(offer={"delivery": None} | lead(20)).gates["delivery"].state == "fail"
    undated = option(offer={"delivery": None})
    assert (undated.gates["delivery"].state, undated.value("slack_days")) == ("unknown", None)


def test_a_quoted_date_that_an_order_placed_now_cannot_meet():
    harmless = option(offer=lead(10))
    assert harmless.gates["delivery"].state == "pass"
    assert any("lead time runs until 2027-03-12" in warning for warning in harmless.warnings)
    assert option(offer=lead(13)).gates["delivery"].state == "unknown"  # 91 days: 2 April
    passed = option(offer={"delivery": "2026-10-01", "installation": {"weeks": 14}}).gates["delivery"]
    assert (passed.state, "already passed" in passed.reason) == ("unknown", True)


@pytest.mark.parametrize(
    ("until", "state", "warned"),
    [
        ("2026-12-31", "fail", False),
        ("2027-01-01", "pass", True),
        ("2027-01-16", "pass", False),
        (None, "unknown", False),
    ],
)
def test_validity(until, state, warned):
    found = option(offer={"valid_until": until})
    assert found.gates["validity"].state == state
    assert any("quote expires" in warning for warning in found.warnings) == warned


@pytest.mark.parametrize(
    ("site_days", "porting_days", "ready", "added"),
    [
        (50, 70, "2027-03-25", [0, 0]),  # delivery on day 59, customs until 69, installation until 83
        (80, 70, "2027-04-05", [11, 0]),  # installation waits for the hall
        (80, 100, "2027-04-11", [11, 6]),
    ],
)
def test_site_work_and_porting_start_with_the_order(monkeypatch, site_days, porting_days, ready, added):
    for name, days in (("customs_time", 10), ("site_work", site_days), ("porting_time", porting_days)):
        leg = Leg(label=name, days=days, source="Test")
        monkeypatch.setattr(f"tco.scheduling.{name}", lambda *_, leg=leg: [leg])
    found = option(offer={"delivery": "2027-03-01", "installation": {"weeks": 2}})
    schedule = found.schedule
    assert str(schedule.ready) == ready
    assert [stage.delay_days for stage in schedule.stages if stage.starts] == added
    assert found.value("slack_days") == (datetime.date(2027, 4, 1) - schedule.ready).days
    assert found.gates["delivery"].fix.startswith("Shorten the site work") == any(added)
