"""Colours. In the PDF, hatching, dashes and marker shapes repeat what they say, for greyscale."""

import colorsys

INK = "#1c2733"
MUTED = "#5a6877"
GRID = "#dfe4ea"
LIMIT = "#a8321f"

_OFFERS = (
    *("#1f5f9e", "#d9822b", "#2a8c74", "#8a4f9e", "#c2485b"),
    *("#6f7d1f", "#3aa0c9", "#8c5a3c", "#d070ad", "#56616e"),
)
_PARTS = (
    *("#1d3f66", "#9cc3e6", "#24705f", "#a9d8c4", "#a55d16", "#f3cd94"),
    *("#64407f", "#cfbbe3", "#943446", "#eeb6bf", "#4a5560", "#c9d0d7"),
    *("#56611a", "#d3dc9b", "#15606e", "#a5dbe4", "#6b4226", "#e0c2aa", "#7d2f6b", "#e8bfdf"),
)


def offer_colour(position: int) -> str:
    """Past the chosen ones, hues turn by the golden angle, dark and light in turn, so none repeats."""
    if position < len(_OFFERS):
        return _OFFERS[position]
    channels = colorsys.hls_to_rgb(position * 0.382 % 1, 0.62 if position % 2 else 0.26, 0.65)
    return f"#{bytes(round(255 * channel) for channel in channels).hex()}"


def part_colour(position: int) -> str:
    """For the parts of a whole. Dark and light alternate, so neighbours differ in greyscale."""
    return _PARTS[position % len(_PARTS)]


def hatch(colour: str, position: int) -> int:
    """The texture of a series of bars. A dark and a light part can share one."""
    return _PARTS.index(colour) // 2 if colour in _PARTS else position


def is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return 0.299 * red + 0.587 * green + 0.114 * blue < 150
