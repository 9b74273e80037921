"""Rows keep their record as `spec`, from `Record.dump()`, so a new field needs no migration."""

from procurement.models import (  # noqa: F401 (so that Django finds their tables)
    audit,
    budgets,
    comparability,
    export,
    imports,
    quotes,
    scoring,
    screening,
    senders,
    signoff,
    stages,
    vendors,
)
from procurement.models.benchmarks import Benchmark
from procurement.models.evaluations import Evaluation, EvaluationResult
from procurement.models.offers import Offer, OfferRevision
from procurement.models.parts import Part, Site, Workload
from procurement.models.rfps import Membership, Rfp, Stage

__all__ = [
    "Benchmark",
    "Evaluation",
    "EvaluationResult",
    "Membership",
    "Offer",
    "OfferRevision",
    "Part",
    "Rfp",
    "Site",
    "Stage",
    "Workload",
]
