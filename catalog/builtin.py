"""The datasheets that ship with Quotient. Needs no Django, so the command line can use them."""

from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from tco.datasheets import Accelerator, SystemSheet


@cache
def accelerators() -> tuple[Accelerator, ...]:
    return tuple(map(Accelerator.load, seed("accelerators.yaml")))


@cache
def systems() -> tuple[SystemSheet, ...]:
    return tuple(map(SystemSheet.load, seed("systems.yaml")))


def seed(name: str) -> list[dict[str, Any]]:
    text = (files("catalog") / "seeds" / name).read_text(encoding="utf-8")
    entries: list[dict[str, Any]] = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return entries
