"""The datasheets that ship with Quotient. Needs no Django, so the command line can use them."""

import csv
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from tco.case import Facts
from tco.datasheets import Accelerator, SystemSheet
from tco.market import list_prices_usd


@cache
def accelerators() -> tuple[Accelerator, ...]:
    return tuple(map(Accelerator.load, seed("accelerators.yaml")))


@cache
def systems() -> tuple[SystemSheet, ...]:
    return tuple(map(SystemSheet.load, seed("systems.yaml")))


def hardware(chips: tuple[Accelerator, ...], sheets: tuple[SystemSheet, ...]) -> Facts:
    return Facts(accelerators=chips, systems=sheets, list_prices_usd=list_prices_usd(sheets))


def seed(name: str) -> Any:
    """A file of `seeds/`: YAML as it is, and CSV as a list of rows."""
    text = (files("catalog") / "seeds" / name).read_text(encoding="utf-8")
    if name.endswith(".csv"):
        return list(csv.DictReader(text.splitlines()))
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
