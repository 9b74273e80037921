"""Criteria to start from. The weights are this project's suggestion, not a standard."""

from typing import Any

from tco.case.criteria import USUAL_NAMES, Criteria, Criterion
from tco.problems import BadInput
from tco.scoring.measures import anchors
from tco.words import as_shipped, joined, say

TEMPLATES = {"inference": say("Inference"), "training": say("Training"), "cloud": say("Cloud")}

# Short name, measure, and the weight in each template.
_ROWS = (
    ("cost", "cost_per_result", (45, 40, 45)),
    ("delivery", "delivery", (10, 10, 5)),
    ("fabric", "fabric", (5, 15, 5)),
    ("software", "software", (15, 10, 10)),
    ("support", "support", (10, 10, 10)),
    ("security", "security", (0, 0, 5)),
    ("facility", "facility", (5, 5, 0)),
    ("data-centre", "evaluators", (0, 0, 5)),
    ("allocation", "allocation_risk", (5, 5, 10)),
    ("supplier", "evaluators", (5, 5, 5)),
)
_GUIDES = {
    "data-centre": as_shipped(
        "0: no evidence of backup power or cooling. 50: both are redundant, by the provider's own "
        "account. 100: both are redundant and independently audited."
    ),
    "supplier": as_shipped(
        "0: no references, or doubts about solvency. 50: sound accounts and one comparable delivery. "
        "100: sound accounts, three comparable deliveries and staff in the country."
    ),
}


def template(name: str) -> Criteria:
    """It has no cost anchors: only the buyer knows what a result should cost."""
    if name not in TEMPLATES:
        raise BadInput("template", say("Must be one of: {0}.", joined(TEMPLATES)))
    items = []
    for key, measure, weights in _ROWS:
        if weight := weights[list(TEMPLATES).index(name)]:
            item: dict[str, Any] = {"id": key, "name": USUAL_NAMES[key], "measure": measure, "weight": weight}
            if measure in ("delivery", "facility"):
                item["worst"], item["best"] = anchors(Criterion.load(item))
            items.append(item | {"guide": _GUIDES.get(key)})
    return Criteria.load({"price_method": "fixed_anchors", "items": items})
