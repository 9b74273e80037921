"""Criteria to start from. The weights are this project's suggestion, not a standard."""

from typing import Any

from tco.case.criteria import Criteria, Criterion
from tco.problems import BadInput
from tco.scoring.measures import anchors

TEMPLATES = {"inference": "Inference", "training": "Training", "cloud": "Cloud"}

# Short name, name, measure, and the weight in each template.
_ROWS = (
    ("cost", "Cost per result", "cost_per_result", (45, 40, 45)),
    ("delivery", "Delivery", "delivery", (10, 10, 5)),
    ("fabric", "Fabric", "fabric", (5, 15, 5)),
    ("software", "Software", "software", (15, 10, 10)),
    ("support", "Support", "support", (10, 10, 10)),
    ("security", "Security", "security", (0, 0, 5)),
    ("facility", "Facility", "facility", (5, 5, 0)),
    ("data-centre", "Provider's facility", "evaluators", (0, 0, 5)),
    ("allocation", "Allocation risk", "allocation_risk", (5, 5, 10)),
    ("supplier", "Supplier risk", "evaluators", (5, 5, 5)),
)
_GUIDES = {
    "data-centre": "0: no evidence of backup power or cooling. 50: both are redundant, by the provider's own "
    "account. 100: both are redundant and independently audited.",
    "supplier": "0: no references, or doubts about solvency. 50: sound accounts and one comparable delivery. "
    "100: sound accounts, three comparable deliveries and staff in the country.",
}


def template(name: str) -> Criteria:
    """It has no cost anchors: only the buyer knows what a result should cost."""
    if name not in TEMPLATES:
        raise BadInput("template", f"Must be one of: {', '.join(TEMPLATES)}.")
    items = []
    for key, label, measure, weights in _ROWS:
        if weight := weights[list(TEMPLATES).index(name)]:
            item: dict[str, Any] = {"id": key, "name": label, "measure": measure, "weight": weight}
            if measure in ("delivery", "facility"):
                item["worst"], item["best"] = anchors(Criterion.load(item))
            items.append(item | {"guide": _GUIDES.get(key)})
    return Criteria.load({"price_method": "fixed_anchors", "items": items})
