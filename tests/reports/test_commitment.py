import json

import pytest
from click.testing import CliRunner

from catalog.facts import builtin
from quotient.cli import main
from reports.charts.chart import Chart
from reports.document import Callout, Paragraph, Table
from reports.negotiation.what_if import outcomes
from tco.case import Case
from tco.problems import BadInput
from tests.engine.small import case_data, result_of
from tests.engine.test_commitment import ON_DEMAND, case, reserved
from tests.reports.test_sections import only, sections_of, texts


def test_the_plan_its_curve_and_the_break_even_reach_the_section_and_the_json(tmp_path):
    data = case(7, reserved(4), ON_DEMAND)
    data["rfp"]["analysis"] = {"draws": 10}
    (path := tmp_path / "case.json").write_text(json.dumps(data))
    answer = CliRunner().invoke(
        main, ["evaluate", str(path), "--json"], env={"QUOTIENT_DATA_DIR": str(tmp_path)}
    )
    lot = json.loads(answer.stdout)["details"]["Findings"]["lots"]["work"]
    (plan,), (turn,) = lot["commitments"], lot["break_evens"]

    blocks = sections_of(builtin(Case.load(data)))["uncertainty"]
    assert only(blocks, Paragraph)[0].text.startswith(
        f"Reserve {plan['best_units']} units (o0 for 24 months)"
    )
    assert only(blocks, Callout)[-1].text == "This plan would cost less than any offer."
    (curve,) = (chart for chart in only(blocks, Chart) if chart.title == "Expected cost by reserved base")
    assert curve.marks[0].point == min(curve.lines[0].points, key=lambda point: point[1])
    (table,) = (each for each in only(blocks, Table) if each.caption == "When a commitment stops paying")
    assert texts(table.rows[0])[2].endswith(f"more than {abs(turn['price_change']) * 100:.3g}% a year.")


def test_a_result_that_predates_market_prices_refuses_to_try_them():
    old = result_of(case_data()).model_copy(update={"method": 2})
    with pytest.raises(BadInput, match="Evaluate again"):
        outcomes(builtin(Case.load(case_data())), old, {"price_change": -0.2})
