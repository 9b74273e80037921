"""Cost per result against volume. Narrow enough to read on a phone, where the scorecard's charts scroll."""

import math
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from django.utils.html import format_html, format_html_join

from procurement.budget.answer import Estimate
from procurement.budget.indicative import WAYS
from procurement.budget.question import UNITS, Question
from reports.budget.shown import roughly
from reports.charts.palette import GRID, INK, MUTED, offer_colour
from tco.numbers import short
from tco.words import capitalised, say

_LEFT, _RIGHT, _TOP, _BOTTOM = 38, 346, 18, 176
_DASHES = ("none", "7 3", "2 3", "9 3 2 3")
_MOST_SPREAD = 8
"""Times the dearest cost worth paying. Idle servers at tiny volumes would flatten the rest."""


def chart(question: Question, found: Estimate) -> dict[str, Any] | None:
    curves = [each.curve for each in found.ways if each.curve]
    columns = [[cost for cost in column if cost] for column in zip(*curves, strict=True)]
    if not (costs := [cost for column in columns for cost in column]):
        return None
    least = min(costs) / 1.3
    worth_paying = max(min(column) for column in columns if column)
    # Every way must show somewhere, however dear.
    dearest_way = max(min(filter(None, curve), default=0) for curve in curves)
    most = min(max(costs), max(worth_paying * 1.5, least * _MOST_SPREAD, dearest_way)) * 1.3
    x, y = _scale(found.volumes[0], found.volumes[-1], _LEFT, _RIGHT), _scale(least, most, _BOTTOM, _TOP)
    colours = {way: offer_colour(position) for position, way in enumerate(WAYS)}
    shapes = []
    for cost in _ticks(least, most):
        shapes += [
            _line([(_LEFT, y(cost)), (_RIGHT, y(cost))], GRID),
            _text(_LEFT - 4, y(cost) + 4, short(cost), "end"),
        ]
    shapes += [
        _text(x(volume), _BOTTOM + 26, short(volume))
        for volume in _ticks(found.volumes[0], found.volumes[-1])
    ]
    for each, dash in zip(found.ways, _DASHES, strict=True):
        points = zip(found.volumes, each.curve, strict=False)
        for drawn, run in groupby(points, lambda point: bool(point[1] and point[1] <= most)):
            if drawn:
                shapes.append(_line([(x(at), y(cost or 1)) for at, cost in run], colours[each.way], 2, dash))
    for part in found.stretches:
        shapes.append(_line([(x(end), _BOTTOM + 7) for end in (part.start, part.end)], colours[part.way], 9))
    own = x(question.volume)
    shapes += [
        _line([(own, _TOP - 3), (own, _BOTTOM + 12)], INK),
        _text(own, _TOP - 7, say("You"), colour=INK),
    ]
    shapes.append(_text((_LEFT + _RIGHT) / 2, _BOTTOM + 42, capitalised(UNITS[question.unit])))
    title = say("Cost per {0} ({1})", found.result_name, found.currency)
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 360 224" role="img" aria-label="{}">{}</svg>'
    key = '<svg xmlns="http://www.w3.org/2000/svg" width="26" height="8" aria-hidden="true">{}</svg>'
    return {
        "title": title,
        "svg": format_html(svg, title, format_html_join("", "{}", ((shape,) for shape in shapes))),
        "legend": [
            (format_html(key, _line([(0, 4), (26, 4)], colours[each.way], 3, dash)), WAYS[each.way])
            for each, dash in zip(found.ways, _DASHES, strict=True)
            if each.curve
        ],
        "stretches": [
            (say("{0} to {1}", short(roughly(part.start)), short(roughly(part.end))), WAYS[part.way])
            for part in found.stretches
        ],
        "unit": capitalised(UNITS[question.unit]),
    }


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (end - start) * math.log(value / low) / math.log(high / low)


def _ticks(low: float, high: float) -> Iterator[float]:
    decades = math.log10(high / low)
    steps = (1,) if decades > 2.5 else (1, 2, 5) if decades > 0.7 else (1, 1.5, 2, 3, 5, 7)
    for power in range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1, 1 if decades < 7 else 2):
        yield from (tick for step in steps if low <= (tick := step * 10.0**power) <= high * 1.001)


def _line(points: list[tuple[float, float]], colour: str, width: int = 1, dash: str = "none") -> str:
    shape = '<polyline points="{}" fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}"/>'
    return format_html(shape, " ".join(f"{x:.1f},{y:.1f}" for x, y in points), colour, width, dash)


def _text(x: float, y: float, text: str, anchor: str = "middle", colour: str = MUTED) -> str:
    shape = '<text x="{}" y="{}" text-anchor="{}" fill="{}" font-size="11">{}</text>'
    return format_html(shape, f"{x:.1f}", f"{y:.1f}", anchor, colour, str(text))
