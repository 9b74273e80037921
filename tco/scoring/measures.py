"""An option's points on each criterion, from that option alone."""

from tco.case import Case
from tco.case.criteria import AgreedScore, Criterion, Measure
from tco.findings.scores import Earned
from tco.results import Option

_ANCHORS: dict[Measure, tuple[float, float]] = {"delivery": (-30, 60), "facility": (0, 50)}
_RISK_POINTS = {"low": 100, "medium": 50, "high": 0}


def anchors(criterion: Criterion) -> tuple[float, float]:
    """The values that earn 0 and 100 points."""
    if criterion.worst is not None and criterion.best is not None:
        return criterion.worst, criterion.best
    return _ANCHORS.get(criterion.measure, (0, 100))


def between(value: float, worst: float, best: float) -> float:
    return min(100.0, max(0.0, 100 * (value - worst) / (best - worst)))


def earned(case: Case, option: Option, criterion: Criterion, agreed: AgreedScore | None) -> Earned:
    """An agreed score settles only what the measurement leaves open, so it can't overrule a fact."""
    found = _measured(case, option, criterion)
    if agreed is None or not found.open:
        return found
    points = min(found.high, max(found.low, agreed.points))
    return Earned(low=points, high=points, basis="agreed")


def _measured(case: Case, option: Option, criterion: Criterion) -> Earned:
    def scaled(value: float, at_best: float | None = None, node: int | None = None) -> Earned:
        ends = (value, value if at_best is None else max(value, at_best))
        low, high = (between(end, *anchors(criterion)) for end in ends)
        return Earned(low=low, high=high, basis="measured", value=value, node=node)

    match criterion.measure:
        case "delivery" if figure := option.figures.get("slack_days"):
            return scaled(figure.value, node=figure.node)
        case "facility" if figure := option.figures.get("facility_headroom"):
            return scaled(100 * figure.value, node=figure.node)
        case "facility" if any(offer.id == option.offer and offer.region for offer in case.offers):
            return Earned(low=100, high=100, basis="not_needed")
        case "fabric" if (fabric := option.fabric) and fabric.score is not None:
            return scaled(fabric.score, fabric.best_possible)
        case "software" if figure := option.figures.get("software_score"):
            return scaled(figure.value, node=figure.node)
        case "support" if figure := option.figures.get("support_score"):
            return scaled(figure.value, option.value("support_score_best"), figure.node)
        case "security" if figure := option.figures.get("security_score"):
            return scaled(figure.value, option.value("security_score_best"), figure.node)
        case "allocation_risk" if (stock := option.stock) and stock.current:
            if stock.allocation_risk:
                return scaled(_RISK_POINTS[stock.allocation_risk])
    return Earned(low=0, high=100, basis="unanswered")
