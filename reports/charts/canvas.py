"""A few SVG shapes, with all text escaped. Charts and drawings are made of these."""

import math
import textwrap
from collections.abc import Sequence

from django.utils.html import escape

from reports.charts.chart import Point
from reports.charts.palette import INK, is_dark
from reports.text_width import width_em

WIDTH = 680
"""Of the PDF's text column, in CSS pixels."""
FONT_PX = 10.5
CHARACTER_PX = FONT_PX * 0.6
"""A generous mean width: SVG has no text layout, so labels are fitted by counting."""
_MARKERS = ((16, 0, 0.9), (4, 45, 1.15), (3, -90, 1.3), (4, 0, 1.25), (3, 90, 1.3))
"""Corners, rotation in degrees and relative size."""


def character_px(text: str) -> float:
    """More than the usual, for a text of capitals or other wide letters."""
    return max(CHARACTER_PX, FONT_PX * width_em(text) / max(len(text), 1))


def wrapped(text: str, width_px: float, max_lines: int = 2) -> list[str]:
    text = str(text)
    width = max(int(width_px / character_px(text)), 3)
    lines = textwrap.wrap(text, width)
    if len(lines) > max_lines:  # Names that start alike differ at their end, so that is kept.
        rest, half = " ".join(lines[max_lines - 1 :]), width // 2
        lines[max_lines - 1 :] = [f"{rest[: width - half - 1]}…{rest[-half:]}"]
    return lines


class Canvas:
    def __init__(self) -> None:
        self._shapes: list[str] = []

    def add(self, tag: str, text: str = "", **attributes: str | float) -> None:
        """Any element. `stroke_width` is written `stroke-width`."""
        written = " ".join(
            f'{name.replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 2)}"'
            for name, value in attributes.items()
        )
        self._shapes.append(f"<{tag} {written}>{escape(text)}</{tag}>")

    def text(self, at: Point, text: str, anchor: str = "start", fill: str = INK, **more: str | float) -> None:
        """`at` is halfway up the letters."""
        y = at[1] + FONT_PX * 0.35
        self.add("text", text, x=at[0], y=y, text_anchor=anchor, fill=fill, font_size=FONT_PX, **more)

    def line(self, points: Sequence[Point], colour: str, width: float = 1, dashes: str = "none") -> None:
        path = _path(points)
        self.add(
            "polyline", points=path, fill="none", stroke=colour, stroke_width=width, stroke_dasharray=dashes
        )

    def box(self, corner: Point, opposite: Point, colour: str, hatch: int = 0) -> None:
        """`hatch` picks one of ten textures; 0 is plain."""
        (left, right), (top, bottom) = sorted((corner[0], opposite[0])), sorted((corner[1], opposite[1]))
        width, height = right - left, bottom - top
        self.add("rect", x=left, y=top, width=max(width, 0.5), height=max(height, 0.5), fill=colour)
        strokes = "".join(
            f"M{left + x1:.1f} {top + y1:.1f}L{left + x2:.1f} {top + y2:.1f}"
            for x1, y1, x2, y2 in _hatching(width, height, hatch % 10)
        )
        if strokes:
            ink = "#ffffff" if is_dark(colour) else "#66717d"
            self.add("path", d=strokes, stroke=ink, stroke_width=0.45 if hatch % 10 < 7 else 1.3, fill="none")

    def marker(self, at: Point, colour: str, shape: int = 0, radius: float = 3.2) -> None:
        corners, rotation, size = _MARKERS[shape % len(_MARKERS)]
        angles = [math.radians(rotation + 360 * corner / corners) for corner in range(corners)]
        outline = [(at[0] + radius * size * math.cos(a), at[1] + radius * size * math.sin(a)) for a in angles]
        self.add("polygon", points=_path(outline), fill=colour)

    def ring(self, at: Point, colour: str) -> None:
        # The white edge keeps it visible on a dark bar, in greyscale too.
        for stroke, width in (("#ffffff", 4.5), (colour, 2)):
            self.add("circle", cx=at[0], cy=at[1], r=6, fill="none", stroke=stroke, stroke_width=width)

    def svg(self, height: float, label: str, width: float = WIDTH) -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {height:.0f}" '
            f'width="{width:.0f}" height="{height:.0f}" role="img" aria-label="{escape(label)}" '
            f'font-family="Liberation Sans, Arial, DejaVu Sans, sans-serif">{"".join(self._shapes)}</svg>'
        )


def _path(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points)


def _hatching(width: float, height: float, hatch: int) -> list[tuple[float, float, float, float]]:
    gap = 4 if hatch < 7 else 9
    rising = [
        (max(0, reach - height), min(reach, height), min(reach, width), max(0, reach - width))
        for reach in range(gap, int(width + height), gap + 1)
    ]
    falling = [(width - x1, y1, width - x2, y2) for x1, y1, x2, y2 in rising]
    upright = [(float(x), 0.0, float(x), height) for x in range(gap - 1, int(width), gap)]
    level = [(0.0, float(y), width, float(y)) for y in range(gap - 1, int(height), gap)]
    crossed = rising + falling
    return [[], rising, falling, level, upright, crossed, upright + level, rising, falling, crossed][hatch]
