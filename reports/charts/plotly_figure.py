"""A chart as the data and layout that plotly.js draws on a page."""

import math
from html import escape
from typing import Any

from core.languages import decimal_mark
from reports.charts.canvas import wrapped
from reports.charts.chart import Axis, Chart, Point, Reference
from reports.charts.palette import GRID, INK, LIMIT, MUTED
from reports.charts.scales import Scale, scales

Json = dict[str, Any]
_SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down")


def plotly_figure(chart: Chart) -> Json:
    x, y = scales(chart)
    references = [line for line in chart.references if chart.x.holds(line.value)]
    rows = len(chart.y.categories) * (1 if chart.stacked else max(1, len(chart.bars) / 2))
    end_px = 8 * chart.longest_end_label if chart.horizontal else 0
    entries = len(chart.bars) + len(chart.lines) + len({mark.name for mark in chart.marks})
    layout = {
        "height": (110 + 42 * rows if chart.horizontal else 380) + 20 * math.ceil(entries / 3),
        "margin": {"l": 10, "r": 16 + end_px, "t": 30, "b": 10},
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": INK},
        "paper_bgcolor": "#ffffff",
        "plot_bgcolor": "#ffffff",
        "barmode": "overlay",  # `Chart.segments` has placed every bar.
        "separators": ",." if decimal_mark() == "," else ".,",
        "hovermode": "closest",
        "showlegend": entries > 1 or bool(chart.lines),
        "legend": {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"}
        # Hiding one part of a stack would leave a gap, under a total that still counts it.
        | ({"itemclick": False, "itemdoubleclick": False} if chart.bars else {}),
        "xaxis": _axis(chart.x, x, 110),
        "yaxis": _axis(chart.y, y, 200),
        "shapes": [_rule(line) for line in references],
        "annotations": [
            *(_rule_label(chart, line) for line in references),
            *(_end_label(chart, point, label) for point, label in chart.ends()),
        ],
    }
    return {"data": [*_bars(chart), *_lines(chart), *_marks(chart)], "layout": layout}


def _inert(text: str) -> str:
    """Plotly reads a subset of HTML, links included, in every label."""
    return escape(str(text), quote=False)


def _hover(title: str, *values: tuple[str, str]) -> str:
    return "<br>".join([_inert(title), *(f"{_inert(name)}: {_inert(value)}" for name, value in values)])


def _position(axis: Axis, value: float) -> float:
    """Ranges and annotations on a log axis are given as exponents."""
    return math.log10(value) if axis.log else value


def _axis(axis: Axis, scale: Scale, label_px: int) -> Json:
    drawn: Json = {
        "title": {
            "text": "" if axis.categories else _inert(axis.label),
            "font": {"color": MUTED, "size": 13},
        },
        "type": "log" if axis.log else "linear",
        "range": [_position(axis, scale.low), _position(axis, scale.high)],
        "automargin": True,
        "gridcolor": GRID,
        "showgrid": not axis.categories,
        "zeroline": not axis.categories,
        "zerolinecolor": MUTED,
        "fixedrange": bool(axis.categories),
        "ticklabelstandoff": 6,
    }
    if axis.categories or axis.ticks or axis.log:
        drawn["tickvals"] = list(scale.ticks)
        drawn["ticktext"] = ["<br>".join(map(_inert, wrapped(t, label_px, 3))) for t in scale.ticks.values()]
    return drawn


def _bars(chart: Chart) -> list[Json]:
    along, across = ("x", "y") if chart.horizontal else ("y", "x")
    categories = chart.category_axis.categories
    return [
        {
            "type": "bar",
            "name": _inert(series.name),
            "orientation": "h" if chart.horizontal else "v",
            across: [bar.middle for bar in bars],
            along: [bar.length for bar in bars],
            "base": [bar.start for bar in bars],
            "width": [bar.thickness for bar in bars],
            "marker": {"color": [bar.colour for bar in bars], "line": {"color": "#ffffff", "width": 0.5}},
            "hoverinfo": "text",
            "hovertext": [
                _hover(categories[bar.category], (series.name, chart.segment_text(series, bar)))
                for bar in bars
            ],
        }
        for series, bars in zip(chart.bars, chart.segments(), strict=True)
    ]


def _scatter(chart: Chart, name: str, points: list[tuple[Point, str]]) -> Json:
    return {
        "type": "scatter",
        "name": _inert(name),
        "x": [x for (x, _), _ in points],
        "y": [y for (_, y), _ in points],
        "hoverinfo": "text",
        "hovertext": [
            _hover(title, (chart.x.label, chart.x.text(x)), (chart.y.label, chart.y.text(y)))
            for (x, y), title in points
        ],
    }


def _lines(chart: Chart) -> list[Json]:
    return [
        _scatter(chart, line.name, [(point, line.name) for point in line.points if chart.holds(point)])
        | {
            "mode": "lines+markers" if line.markers else "lines",
            "line": {"color": chart.line_colour(position), "width": 2},
            "marker": {"size": 8, "symbol": _SYMBOLS[position % len(_SYMBOLS)]},
        }
        for position, line in enumerate(chart.lines)
    ]


def _marks(chart: Chart) -> list[Json]:
    traces = []
    for name in dict.fromkeys(mark.name for mark in chart.marks):
        marks = [mark for mark in chart.marks if mark.name == name and chart.holds(mark.point)]
        colours = [mark.colour for mark in marks]
        style = {"symbol": "circle-open", "size": 16, "color": colours, "line": {"width": 3}}
        points = [(mark.point, mark.detail or name) for mark in marks]
        traces.append(_scatter(chart, name, points) | {"mode": "markers", "marker": style})
    return traces


def _rule(line: Reference) -> Json:
    ends = {"x0": line.value, "x1": line.value, "yref": "paper", "y0": 0, "y1": 1}
    return {"type": "line", "line": {"color": LIMIT, "width": 1.5, "dash": "dash"}, **ends}


def _rule_label(chart: Chart, line: Reference) -> Json:
    place = {"x": _position(chart.x, line.value), "yref": "paper", "y": 1, "yanchor": "bottom"}
    return {"text": _inert(line.label), "showarrow": False, "font": {"color": LIMIT}, **place}


def _end_label(chart: Chart, point: Point, label: str) -> Json:
    anchor = {"xanchor": "left", "xshift": 4} if chart.horizontal else {"yanchor": "bottom"}
    x, y = _position(chart.x, point[0]), _position(chart.y, point[1])
    return {"text": f"<b>{_inert(label)}</b>", "showarrow": False, "x": x, "y": y, **anchor}
