"""Everything in the catalog as a product of one level, with figures for the whole product."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from catalog import builtin, current
from tco.datasheets import Accelerator, Datasheet
from tco.problems import BadInput
from tco.records import About
from tco.words import joined, say

LEVELS = {
    "module": (
        say("Modules"),
        say("One chip on a module that only fits a board built for it, such as SXM or OAM."),
    ),
    "card": (say("Cards"), say("One PCIe card that goes into a general-purpose server.")),
    "server": (say("Servers"), say("A whole server, with its processors, network cards and fans.")),
    "rack": (say("Racks"), say("A rack that is sold and wired as one machine.")),
    "instance": (say("Cloud instances"), say("A machine that is rented by the hour.")),
    "unstated": (
        say("Form not stated"),
        say("Accelerators whose datasheet does not say whether they are modules or cards."),
    ),
}
STATUSES = {
    "shipping": (say("Shipping"), "pass", say("Can be ordered.")),
    "export-restricted": (say("Export-restricted"), "conditional", say("Made, but its sale is restricted.")),
    "sampling": (
        say("Sampling or ramping"),
        "conditional",
        say("First customers only. Figures may still change."),
    ),
    "announced": (say("Announced"), "fail", say("Cannot be obtained yet. Figures are the maker's targets.")),
    "cloud-only": (say("Cloud only"), "", say("Can be rented, but not bought.")),
    "unknown": (say("Status unknown"), "unknown", say("Ask the supplier whether it can be ordered.")),
}
"""Label, badge and meaning, in the order shown."""
FIGURES = {
    "accelerators": About("Accelerators"),
    "memory_gb": About("Memory", "GB"),
    "bandwidth_tb_s": About("Memory bandwidth", "TB/s"),
    "bf16_dense_tflops": About("BF16, dense", "TFLOPS"),
    "fp8_dense_tflops": About("FP8, dense", "TFLOPS"),
    "fp4_dense_tflops": About("FP4, dense", "TFLOPS"),
    "fp64_tflops": About("FP64, vector", "TFLOPS"),
    "rated_kw": About("Rated power", "kW"),
    "bf16_tflops_per_kw": About("BF16 for its power", "TFLOPS/kW"),
}
_SUMMED = [name for name in FIGURES if name in Accelerator.model_fields]
LARGEST_SERVER = 16
"""Accelerators. A system with more is a rack."""
MOST_COMPARED = 6


class Instance(Datasheet):
    accelerator: str
    accelerators: int


@dataclass(frozen=True)
class Amount:
    value: float | None
    unconfirmed: bool = False
    not_applicable: bool = False


@dataclass(frozen=True)
class Product:
    id: str
    name: str
    level: str
    status: str
    accelerator: str
    source: str
    figures: dict[str, Amount]


@cache
def instances() -> tuple[Instance, ...]:
    return tuple(map(Instance.load, builtin.seed("instances.yaml")))


def products() -> list[Product]:
    """Those that can be ordered come first."""
    return sorted(_products(), key=lambda product: list(STATUSES).index(product.status))


def at_level(level: str, known: Sequence[Product]) -> list[Product]:
    if level not in LEVELS:
        raise BadInput("level", say("Must be one of: {0}.", joined(LEVELS)))
    return [product for product in known if product.level == level]


def chosen(ids: Sequence[str], known: Sequence[Product]) -> list[Product]:
    """Refuses a mix of levels: a chip's figures beside a rack's say nothing about either."""
    ids = list(dict.fromkeys(ids))
    if len(ids) > MOST_COMPARED:
        raise BadInput("id", say("Choose up to {0} products, not {1}.", MOST_COMPARED, len(ids)))
    by_id = {product.id: product for product in known}
    if missing := [key for key in ids if key not in by_id]:
        raise BadInput("id", say("The catalog has no product {0}.", missing[0][:60]))
    picked = [by_id[key] for key in ids]
    if other := next((product for product in picked if product.level != picked[0].level), None):
        cause = say("{0} ({1}) and {2} ({3}) are different levels of product. Choose products of one level.")
        raise BadInput("id", cause.format(picked[0].name, picked[0].level, other.name, other.level))
    return picked


def _products() -> Iterator[Product]:
    chips = {chip.id: chip for chip in current.accelerators()}
    for chip in chips.values():
        power = _times(_amount(chip, "tdp_w"), 1 / 1000)
        name, level = f"{chip.vendor} {chip.name}", chip.form or "unstated"
        yield Product(chip.id, name, level, _status(chip), chip.id, chip.source, _figures(chip, 1, power))
    for system in current.systems():
        chip = chips[system.accelerator]
        figures = _figures(chip, system.accelerators, _amount(system, "max_kw"))
        size = "rack" if system.accelerators > LARGEST_SERVER else "server"
        yield Product(system.id, system.name, size, _status(chip), chip.id, system.source, figures)
    for rented in instances():
        chip = chips[rented.accelerator]
        figures = _figures(chip, rented.accelerators, Amount(None, not_applicable=True))
        yield Product(rented.id, rented.name, "instance", "cloud-only", chip.id, rented.source, figures)


def _status(chip: Accelerator) -> str:
    stated = (chip.availability or "").casefold()
    return "sampling" if stated == "ramping" else stated if stated in STATUSES else "unknown"


def _amount(sheet: Datasheet, field: str) -> Amount:
    return Amount(getattr(sheet, field), field in sheet.unconfirmed, field in sheet.not_applicable)


def _times(amount: Amount, factor: float) -> Amount:
    if amount.value is None:
        return amount
    return Amount(round(amount.value * factor, 9), amount.unconfirmed)


def _figures(chip: Accelerator, count: int, power_kw: Amount) -> dict[str, Amount]:
    summed = {name: _times(_amount(chip, name), count) for name in _SUMMED}
    compute = summed["bf16_dense_tflops"]
    if compute.value is None or power_kw.value is None:
        per_kw = Amount(None, not_applicable=compute.not_applicable or power_kw.not_applicable)
    else:
        per_kw = Amount(round(compute.value / power_kw.value), compute.unconfirmed or power_kw.unconfirmed)
    return {"accelerators": Amount(count), **summed, "rated_kw": power_kw, "bf16_tflops_per_kw": per_kw}
