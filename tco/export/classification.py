"""What a chip's figures, and what an ECCN, say that an item is."""

import datetime
from fnmatch import fnmatchcase
from typing import Annotated, Literal

from tco.case.export_rules import Item, RulePack, Threshold, words
from tco.case.rfp import Day
from tco.case.sourced import NonNegative
from tco.export.citations import cite, staleness
from tco.records import About, Entered, Record, advanced, optional
from tco.words import Said, say

STRICTEST_FIRST: tuple[Item, ...] = ("tier_a", "tier_b", "hbm", "other_chip")


class Chip(Entered):
    date: Annotated[Day, About("As of")]
    tpp: NonNegative | None = optional("TPP of one accelerator")
    performance_density: NonNegative | None = optional("Performance density", "TPP/mm²")
    datacentre: bool = optional("Designed or marketed for data centres?", default=True)
    form: Literal["chip", "board_or_system"] = advanced("Form", default="chip")
    io_gb_s: NonNegative | None = advanced("Chip I/O, both ways", "GB/s")


class Classification(Record):
    eccn: str | None
    """None is outside 3A090 and 4A090, which is not the same as EAR99."""
    basis: Said
    items: tuple[Item, ...]
    """What it may be. More than one when a figure is missing."""
    missing: tuple[Said, ...] = ()
    warnings: tuple[Said, ...] = ()


def classify(pack: RulePack, chip: Chip) -> Classification:
    tests = [test for test in pack.thresholds if test.in_force(chip.date)]
    warnings = tuple(staleness(tests, chip.date))
    possible: list[Item] = []
    missing: list[str] = []
    tiers: dict[str, Item] = {"a": "tier_a", "b": "tier_b"}
    for tier, item in tiers.items():
        lacks = [(test, _lacks(test, chip)) for test in tests if test.tier == tier]
        met = [test for test, lacking in lacks if lacking == []]
        if met and not missing:
            eccn = f"{'3A090' if chip.form == 'chip' else '4A090'}.{tier}"
            return Classification(eccn=eccn, basis=cite(met), items=(item,), warnings=warnings)
        unknown = [name for _, lacking in lacks for name in lacking or ()]
        if met or unknown:
            possible.append(item)
        if met:
            break
        missing += unknown
    else:
        possible.append("other_chip")
    return Classification(
        eccn="undetermined" if missing else None,
        basis=cite(tests) or say("No threshold was in force on this date."),
        items=tuple(possible),
        missing=tuple(dict.fromkeys(missing)),
        warnings=warnings,
    )


def _lacks(test: Threshold, chip: Chip) -> list[str] | None:
    """The figures still needed to tell, or None if the chip is known to fall outside."""
    if test.datacentre_only and not chip.datacentre:
        return None
    lacking = []
    for name, value, least, below in (
        (say("the TPP"), chip.tpp, test.min_tpp, test.tpp_below),
        (say("the performance density"), chip.performance_density, test.min_density, test.density_below),
        (say("the chip's I/O rate"), chip.io_gb_s, test.min_io_gb_s, None),
    ):
        if value is None:
            lacking += [name] if least or below else []
        elif value < (least or 0) or (below is not None and value >= below):
            return None
    return lacking


def names_eccn(patterns: str, eccn: str) -> bool:
    return any(fnmatchcase(f"{eccn}.".lower(), f"{pattern}.*".lower()) for pattern in words(patterns))


def listed_as(pack: RulePack, eccn: str, day: datetime.date) -> tuple[Item, ...]:
    """By the narrowest listing, so that 5A002.z.1.a has a tier while 5A002.z.1 may be either."""
    found = [each.items for each in pack.listings if each.in_force(day) and names_eccn(each.eccns, eccn)]
    narrowest = min(found, key=len, default=("other_chip",))
    return tuple(item for item in STRICTEST_FIRST if item in narrowest)
