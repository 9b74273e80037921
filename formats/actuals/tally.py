"""Counts by calendar month, in UTC, with the time that they cover."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

HOUR_S = 3600
ByModel = Mapping[str | None, "Tally"]
"""The name is blank where the file gives none. Under None is what belongs to no model: energy."""


@dataclass
class Tally:
    counts: dict[str, dict[str, float]] = field(default_factory=dict)
    """By month, which is blank for what has no time. `hour:13` holds the output of that hour of the day."""
    spans: dict[str, list[list[float]]] = field(default_factory=dict)
    """By month, in seconds. They are in order and don't touch."""
    restarts: int = 0

    @classmethod
    def of(cls, parts: Iterable["Tally"]) -> "Tally":
        whole = cls()
        for part in parts:
            whole.take(part)
        return whole

    def add(
        self,
        counts: Mapping[str, float],
        start_s: float | None,
        end_s: float | None,
        *,
        interrupted: bool = False,
    ) -> None:
        """Across the end of a month they are shared out by time. A long interruption is a gap."""
        if start_s is None or end_s is None:
            self._count("", counts, 1)
            return
        at_s, end_s = start_s, max(end_s, start_s + 1)
        length_s = end_s - start_s
        while at_s < end_s:
            time = datetime.datetime.fromtimestamp(at_s, datetime.UTC)
            first = datetime.datetime(
                time.year + time.month // 12, time.month % 12 + 1, 1, tzinfo=time.tzinfo
            )
            until_s, month = min(first.timestamp(), end_s), f"{time:%Y-%m}"
            hourly = {f"hour:{time.hour}": counts.get("output_tokens", 0)} if length_s <= HOUR_S * 1.1 else {}
            self._count(month, {**counts, **hourly}, (until_s - at_s) / length_s)
            if not (interrupted and length_s > HOUR_S * 1.1):
                self._cover(month, at_s, until_s)
            at_s = until_s

    def take(self, other: "Tally") -> None:
        self.restarts += other.restarts
        for month, counts in other.counts.items():
            self._count(month, counts, 1)
            for start_s, end_s in other.spans.get(month, ()):
                self._cover(month, start_s, end_s)

    def _count(self, month: str, counts: Mapping[str, float], share: float) -> None:
        sums = self.counts.setdefault(month, {})
        for name, count in counts.items():
            sums[name] = sums.get(name, 0) + count * share

    def _cover(self, month: str, start_s: float, end_s: float) -> None:
        merged: list[list[float]] = []
        for span in sorted([*self.spans.get(month, ()), [start_s, end_s]]):
            if merged and span[0] <= merged[-1][1]:
                merged[-1][1] = max(merged[-1][1], span[1])
            else:
                merged.append(span)
        self.spans[month] = merged

    def hours(self, month: str) -> float:
        return sum(end_s - start_s for start_s, end_s in self.spans.get(month, ())) / HOUR_S

    def totals(self) -> dict[str, float]:
        sums: dict[str, float] = defaultdict(float)
        for counts in self.counts.values():
            for name, count in counts.items():
                sums[name] += count
        return dict(sums)
