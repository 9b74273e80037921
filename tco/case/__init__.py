"""The inputs of an evaluation. Case files, forms and the API all load into these types."""

from tco.case.batch import BatchEvidence, BatchWorkload
from tco.case.facts import Facts
from tco.case.inference import Benchmark, InferenceEvidence, InferenceWorkload, RunFacts, Slo
from tco.case.lines import Line
from tco.case.offers import Offer, Region
from tco.case.rfp import Buyer, Rate, Rfp
from tco.case.sites import Site
from tco.case.systems import System
from tco.case.training import TrainingEvidence, TrainingWorkload
from tco.case.whole import FORMAT, Case
from tco.case.workloads import EVIDENCE, WORKLOADS, Evidence, Workload

__all__ = [
    "EVIDENCE",
    "FORMAT",
    "WORKLOADS",
    "BatchEvidence",
    "BatchWorkload",
    "Benchmark",
    "Buyer",
    "Case",
    "Evidence",
    "Facts",
    "InferenceEvidence",
    "InferenceWorkload",
    "Line",
    "Offer",
    "Rate",
    "Region",
    "Rfp",
    "RunFacts",
    "Site",
    "Slo",
    "System",
    "TrainingEvidence",
    "TrainingWorkload",
    "Workload",
]
