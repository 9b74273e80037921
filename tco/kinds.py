"""What differs between kinds of workload."""

from collections.abc import Callable
from dataclasses import dataclass

from tco.batch import checks as batch_checks
from tco.batch import sizing as batch
from tco.checks import Check
from tco.fleet import PresentCost, Sizing
from tco.inference import memory as inference_memory
from tco.inference import sizing as inference
from tco.money.months import Months
from tco.situation import Situation
from tco.sized import SizedOption
from tco.training import memory as training_memory
from tco.training import sizing as training
from tco.words import say

Sizer = Callable[[Situation, Months, PresentCost], Sizing]


@dataclass(frozen=True)
class Kind:
    result_name: str
    result_unit: str
    size: Sizer
    memory: Callable[[SizedOption], list[Check]]


KINDS = {
    "inference": Kind(
        say("accepted million tokens"), say("M tokens"), inference.size, inference_memory.memory_checks
    ),
    "training": Kind(say("completed run"), say("run"), training.size, training_memory.memory_checks),
    "batch": Kind(say("completed job"), say("job"), batch.size, batch_checks.memory_checks),
}
