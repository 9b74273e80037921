"""Two levels of tabs, as `parts/tabs.html` draws them."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Link(NamedTuple):
    label: str
    url: str
    here: bool


def two_levels(name: str, groups: Mapping[str, list[Link]]) -> dict[str, Any]:
    """A group leads to its first page. The current group shows its pages, if it has several."""
    tops = [Link(label, own[0].url, any(link.here for link in own)) for label, own in groups.items()]
    pages = next((groups[top.label] for top in tops if top.here), [])
    return {"name": name, "groups": tops, "pages": pages if len(pages) > 1 else []}
