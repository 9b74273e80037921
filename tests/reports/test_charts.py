import json
from xml.etree import ElementTree

import pytest

from core.languages import speaking
from reports.charts.chart import Axis, Bars, Chart, Line, Mark, Reference
from reports.charts.plotly_figure import plotly_figure
from reports.charts.svg import chart_svg
from reports.rendering import chart_tables

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = '<a href="x">&</a>'


def spans(chart):
    return [[(bar.start, bar.end) for bar in series] for series in chart.segments()]


def test_credits_stack_away_from_costs_and_a_missing_value_draws_nothing():
    bars = [Bars("a", [10, 4]), Bars("b", [-3, None]), Bars("c", [5, 1]), Bars("d", [-1, None])]
    chart = Chart("t", Axis("USD"), Axis("Offer", ["x", "y"]), bars)
    assert spans(chart) == [[(0, 10), (0, 4)], [(0, -3)], [(10, 15), (4, 5)], [(-3, -4)]]
    assert [trace["base"] for trace in plotly_figure(chart)["data"]] == [[0, 0], [0], [10, 4], [-3]]
    assert chart_tables(chart)[0].rows[1][2] == "–"


def test_grouped_bars_start_at_zero_side_by_side():
    chart = Chart("t", Axis("Year", ["2027"]), Axis("USD"), [Bars("a", [2]), Bars("b", [3])], stacked=False)
    (left,), (right,) = chart.segments()
    assert spans(chart) == [[(0, 2)], [(0, 3)]]
    assert left.middle + left.thickness / 2 == pytest.approx(right.middle - right.thickness / 2)


def test_a_waterfall_is_drawn_to_scale():
    bars = [Bars("Change", [8, -2], starts=[0, 8])]
    chart = Chart("t", Axis("Step", ["list", "discount"]), Axis("USD"), bars)
    whole, fall = ElementTree.fromstring(chart_svg(chart)).iter(f"{SVG}rect")
    assert float(whole.get("height")) == pytest.approx(4 * float(fall.get("height")), abs=0.05)
    assert whole.get("y") == fall.get("y")
    assert chart_tables(chart)[0].rows[1][1].text == "8 to 6"


def test_a_log_axis_spaces_decades_evenly_and_keeps_zero_in_the_table():
    line = Line("a", [(0, 1), (1, 1), (10, 2), (100, 3)], colour="#123456")
    chart = Chart("t", Axis("ms", log=True), Axis("tokens/s"), lines=[line])
    drawn = ElementTree.fromstring(chart_svg(chart)).find(f"{SVG}polyline[@stroke='#123456']")
    first, second, third = (float(point.split(",")[0]) for point in drawn.get("points").split())
    assert second - first == pytest.approx(third - second, abs=0.2)
    assert len(chart_tables(chart)[0].rows) == 4


def test_every_label_stays_text():
    chart = Chart(
        MARKUP,
        Axis(MARKUP),
        Axis(MARKUP, [MARKUP]),
        [Bars(MARKUP, [1])],
        [Line(MARKUP, [(1, 0)])],
        [Reference(1, MARKUP)],
        [Mark(MARKUP, (1, 0), detail=MARKUP)],
        end_labels=[MARKUP],
    )
    drawing = ElementTree.fromstring(chart_svg(chart))
    assert drawing.find(f".//{SVG}a") is None
    assert MARKUP in [text.text for text in drawing.iter(f"{SVG}text")]
    assert "<a" not in json.dumps(plotly_figure(chart))


@pytest.mark.parametrize("values", [[0, 0], [None, None], [-5, -5], [1e-9, 2e-9], [1e17, 1e17]])
def test_flat_and_extreme_values_can_be_drawn(values):
    chart = Chart("t", Axis("USD"), Axis("Offer", ["x", "y"]), [Bars("a", values)])
    low, high = plotly_figure(chart)["layout"]["xaxis"]["range"]
    assert low < high
    assert all(low <= value <= high for value in values if value is not None)
    assert len(list(ElementTree.fromstring(chart_svg(chart)).iter(f"{SVG}rect"))) == 2 - values.count(None)


def test_a_decimal_comma_stays_out_of_the_drawing_instructions():
    chart = Chart("Power", Axis("Hours"), Axis("Watts"), lines=[Line("One", [(0, 1), (1, 2)])])
    with speaking("es"):
        assert 'transform="rotate(-90 7 103.0)"' in chart_svg(chart)
