"""Racks seen from the front. Racks that hold the same are drawn once, with their count."""

from collections.abc import Sequence

from reports.charts.canvas import WIDTH, Canvas, wrapped
from reports.charts.chart import Point
from reports.charts.palette import GRID, INK, LIMIT, MUTED, is_dark
from tco import numbers
from tco.facility.hosting import Racks
from tco.words import say

MOST_DRAWN = 12
_PER_ROW = 4
_RACK_PX = (64.0, 150.0)
_ROW_PX = 178
_LINE_PX = 13
_USUAL_HEIGHT_U = 42
_GEAR = "#8794a1"


def racks_svg(
    groups: Sequence[Racks], height_u: int | None, limit_kw: float | None, colour: str, label: str
) -> str:
    """`limit_kw` is one rack's; a rack over it is outlined in red and says so."""
    canvas, drawn = Canvas(), groups[:MOST_DRAWN]
    for index, group in enumerate(drawn):
        row, column = divmod(index, _PER_ROW)
        left, top = 2 + column * WIDTH / _PER_ROW, 8 + row * _ROW_PX
        over = limit_kw is not None and round((group.kw or 0) / group.width - limit_kw, 9) > 0
        _rack(canvas, group, (left, top), height_u or _USUAL_HEIGHT_U, colour, over)
        _legend(canvas, group, (left + _RACK_PX[0] + 7, top + 6), over)
    return canvas.svg(_ROW_PX * ((len(drawn) - 1) // _PER_ROW + 1) - 12, label)


def _rack(canvas: Canvas, group: Racks, at: Point, height_u: int, colour: str, over: bool) -> None:
    (left, top), (width, height) = at, _RACK_PX
    edge = LIMIT if over else INK
    canvas.add("rect", x=left, y=top, width=width, height=height, fill=GRID, stroke=edge, stroke_width=2)
    heights = [item.height_u or 4 for item in group.contents]
    used_u = sum(item.count * each for item, each in zip(group.contents, heights, strict=True))
    px_per_u = (height - 4) / (used_u if group.own_cabinet else max(height_u, used_u))
    bottom = top + height - 2
    for item, each in zip(group.contents, heights, strict=True):
        fill = colour if item.is_unit else _GEAR
        # Past a hundred, single devices are thinner than a line.
        boxes = item.count if item.count <= 100 else 1
        box_px = each * px_per_u * item.count / boxes
        for _ in range(boxes):
            canvas.box((left + 3, bottom - 0.5), (left + width - 3, bottom - box_px + 0.5), fill)
            if box_px >= 12 and item.height_u:
                ink = "#ffffff" if is_dark(fill) else INK
                middle = left + width / 2, bottom - box_px / 2
                canvas.text(middle, f"{item.height_u} U", "middle", ink)
            bottom -= box_px


def _legend(canvas: Canvas, group: Racks, at: Point, over: bool) -> None:
    left, top = at
    title = say("1 rack") if group.count == 1 else say("{0} racks, each", numbers.exact(group.count))
    canvas.text(at, title, font_weight="bold")
    power = say("Power unknown") if group.kw is None else say("{0} kW", numbers.number(group.kw))
    lines = [
        (power, LIMIT if over else INK),
        *([(say("Over the limit"), LIMIT)] if over else []),
        (say("Weight unknown") if group.kg is None else say("{0} kg", numbers.fixed(group.kg)), INK),
    ]
    for item in group.contents:
        text = say("{0}: {1}", item.name, numbers.exact(item.count))
        lines += [(line, MUTED) for line in wrapped(text, WIDTH / _PER_ROW - _RACK_PX[0] - 4)]
    room = int(_RACK_PX[1] // _LINE_PX)
    if len(lines) > room:
        lines[room - 1 :] = [("…", MUTED)]
    for index, (line, ink) in enumerate(lines, 1):
        canvas.text((left, top + index * _LINE_PX), line, fill=ink)
