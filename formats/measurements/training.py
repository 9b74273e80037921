"""Training runs, and the time to quality of a set of them."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from statistics import fmean
from typing import Any, Self

from formats.base import Reading
from formats.measurements.records import figure
from tco.words import say


@dataclass(frozen=True, kw_only=True)
class Setup:
    """Runs that share all of this form a set."""

    benchmark: str | None
    accelerator: str | None = None
    accelerator_count: int | None = None
    precision: str | None = None
    division: str | None = None
    round: str | None = None
    system: str | None = None
    submitter: str | None = None
    folder: str = ""
    scaling_factor: float | None = None
    """None outside MLPerf, whose scoring then does not apply."""


@dataclass(frozen=True)
class Run:
    setup: Setup
    status: str | None
    minutes: float | None
    startup_minutes: float | None = None
    tokens_per_s: float | None = None

    @property
    def failed(self) -> bool:
        """A table's row may give a speed alone. An MLPerf run must say that it succeeded."""
        return self.status != "success" and (self.status is not None or self.setup.scaling_factor is not None)


@dataclass(frozen=True)
class RunSet:
    setup: Setup
    runs: tuple[Run, ...]

    @property
    def failed(self) -> int:
        return sum(run.failed for run in self.runs)

    @property
    def _olympic_minutes(self) -> float | None:
        """Without the fastest and the slowest. A failed run is the slowest, however soon it stopped."""
        dropped = 4 if self.setup.benchmark == "unet3d" else 1
        times = sorted(self._good("minutes"))
        if self.setup.scaling_factor is None or len(self.runs) <= 2 * dropped:
            return None
        kept = times[dropped : len(self.runs) - dropped]
        return fmean(kept) if len(kept) == len(self.runs) - 2 * dropped else None

    @property
    def score_minutes(self) -> float | None:
        minutes = self._olympic_minutes
        return minutes and minutes * (self.setup.scaling_factor or 1)

    @property
    def minutes(self) -> float | None:
        return self._olympic_minutes or self.mean("minutes")

    def mean(self, name: str) -> float | None:
        return fmean(values) if (values := self._good(name)) else None

    def _good(self, name: str) -> list[float]:
        return [value for run in self.runs if not run.failed and (value := getattr(run, name)) is not None]

    def stated(self) -> dict[str, Any]:
        """Under the names of `TimeToQuality`."""
        setup = asdict(self.setup)
        del setup["folder"], setup["scaling_factor"]
        return setup | {
            "minutes": self.minutes,
            "score_minutes": self.score_minutes,
            "startup_minutes": self.mean("startup_minutes"),
            "tokens_per_s": self.mean("tokens_per_s"),
            "runs": len(self.runs),
            "failed_runs": self.failed,
        }


@dataclass(frozen=True, kw_only=True)
class TrainingReading(Reading):
    kind = "training_benchmark"
    runs: tuple[Run, ...]

    @property
    def sets(self) -> list[RunSet]:
        groups = defaultdict(list)
        for run in self.runs:
            groups[run.setup].append(run)
        return [RunSet(setup, tuple(runs)) for setup, runs in groups.items()]

    def facts(self) -> dict[str, Any]:
        sets, only = self.sets, self.runs[0] if len(self.runs) == 1 else None
        return {
            "status": only and only.status,
            "time_to_train_min": only and only.minutes,
            "run_count": len(self.runs),
            "failed": sum(run.failed for run in self.runs),
            "score_min": sets[0].score_minutes if len(sets) == 1 else None,
            "sets": [each.stated() for each in sets],
        }

    def lines(self) -> list[str]:
        return [
            f"{each.setup.benchmark or 'Unnamed benchmark'}: runs {len(each.runs)}, failed {each.failed}, "
            f"accelerators {each.setup.accelerator_count or 'not stated'}, "
            f"time to quality {figure(each.minutes, 'min', 2)}, "
            f"score {figure(each.score_minutes, 'min', 2)}, "
            f"speed {figure(each.mean('tokens_per_s'), 'tokens/s', 0)}"
            for each in self.sets
        ]

    @classmethod
    def joined(cls, folder: str, parts: Mapping[str, Self]) -> Self:
        runs = tuple(run for part in parts.values() for run in part.runs)
        format = next(iter(parts.values())).format
        sets = cls(format=format, runs=runs).sets
        warnings = [
            say("The {0} set has too few successful runs for an MLPerf score.", each.setup.benchmark)
            for each in sets
            if each.setup.scaling_factor and each.score_minutes is None
        ]
        if len(sets) > 1:
            warnings.append(say("Holds {0} sets of runs. Each is scored on its own.", len(sets)))
        return cls(format=format, runs=runs, warnings=tuple(warnings))
