"""Starting speeds for training, from MLPerf's logs."""

from functools import cache

from catalog.builtin import seed
from tco.records import Record


class TrainingSpeed(Record):
    work: str
    model: str
    accelerator: str
    tokens_per_s: float
    """Of one accelerator."""
    round: str
    submitter: str

    @property
    def credit(self) -> str:
        return f"MLPerf Training {self.round}, {self.submitter} (MLCommons, Apache-2.0)"


@cache
def training_speeds() -> tuple[TrainingSpeed, ...]:
    return tuple(map(TrainingSpeed.load, seed("market.yaml")["training_speeds"]))


def starting_speed(work: str, accelerator: str) -> tuple[float, list[TrainingSpeed]] | None:
    """With the results that it rests on, the first of which names its model.

    An accelerator with no result for this work keeps its fine-tuning ratio to one that has.
    """
    known = {(each.work, each.accelerator): each for each in training_speeds()}
    if own := known.get((work, accelerator)):
        return own.tokens_per_s, [own]
    other = next((each for each in known.values() if each.work == work), None)
    if other is None or (tuned := known.get(("fine-tuning", accelerator))) is None:
        return None
    ratio = tuned.tokens_per_s / known["fine-tuning", other.accelerator].tokens_per_s
    return other.tokens_per_s * ratio, [other, tuned]
