"""Published figures for accelerators and the systems built from them. Unknown is None, never zero."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal

from tco.records import About, Key, Record, Share, Text, refuse, rule
from tco.words import Said, say


class Datasheet(Record):
    id: Key
    name: Text
    source: Text
    as_of: Text
    """When the figures were compiled."""
    unconfirmed: tuple[str, ...] = ()
    """Fields that hold an estimate or an unchecked figure."""
    not_applicable: tuple[str, ...] = ()
    """Fields that are None because the product lacks the feature, not because nobody knows."""
    note: Said = ""

    @rule
    def _sound(self) -> None:
        for marks in ("unconfirmed", "not_applicable"):
            if unknown := [field for field in getattr(self, marks) if field not in type(self).model_fields]:
                raise refuse(say("{0} is not a field of this datasheet.", unknown[0]), marks)
        for field, value in self:
            may_be_zero = field.endswith(("_c", "_share"))
            if isinstance(value, int | float) and value <= 0 and not may_be_zero:
                raise refuse(say("Must be more than 0. Leave out a figure that is unknown."), field)


class Accelerator(Datasheet):
    """Per chip. Compute figures are dense, never sparse."""

    vendor: str
    aliases: tuple[str, ...] = ()
    form: Annotated[Literal["module", "card"] | None, About("Form")] = None
    memory_gb: Annotated[float | None, About("Memory", "GB")] = None
    device_reported_gib: Annotated[float | None, About("Memory, device-reported", "GiB")] = None
    bandwidth_tb_s: Annotated[float | None, About("Memory bandwidth", "TB/s")] = None
    bf16_dense_tflops: Annotated[float | None, About("BF16, dense", "TFLOPS")] = None
    fp8_dense_tflops: Annotated[float | None, About("FP8, dense", "TFLOPS")] = None
    fp4_dense_tflops: Annotated[float | None, About("FP4, dense", "TFLOPS")] = None
    fp64_tflops: Annotated[float | None, About("FP64, vector", "TFLOPS")] = None
    fp64_matrix_tflops: Annotated[float | None, About("FP64, matrix", "TFLOPS")] = None
    tdp_w: Annotated[float | None, About("Rated power", "W")] = None
    scale_up_link: Annotated[str | None, About("Scale-up link")] = None
    scale_up_gb_s_per_direction: Annotated[float | None, About("Link rate, each way", "GB/s")] = None
    scale_up_gb_s_bidirectional: Annotated[float | None, About("Link rate, both ways", "GB/s")] = None
    scale_up_topology: Annotated[str | None, About("Scale-up topology")] = None
    scale_up_domain: Annotated[int | None, About("Scale-up domain", "accelerators")] = None
    die_area_mm2: Annotated[float | None, About("Die area", "mm²")] = None
    availability: Annotated[str | None, About("Status")] = None
    date: Annotated[str | None, About("Date")] = None
    date_kind: Annotated[str | None, About("What the date marks")] = None


class SystemSheet(Datasheet):
    """A server or a rack."""

    accelerator: str
    accelerators: Annotated[int, About("Accelerators")]
    max_kw: Annotated[float | None, About("Rated power", "kW")] = None
    transient_peak_kw: Annotated[float | None, About("Transient peak", "kW")] = None
    typical_kw: Annotated[float | None, About("Typical power under load", "kW")] = None
    rack_units: Annotated[int | None, About("Height", "U")] = None
    own_racks: Annotated[int | None, About("Rack places taken", "racks")] = None
    weight_kg: Annotated[float | None, About("Weight", "kg")] = None
    cooling: Annotated[Literal["air", "liquid"], About("Cooling")]
    liquid_heat_share: Annotated[Share | None, About("Heat taken by liquid", "share")] = None
    coolant_inlet_max_c: Annotated[float | None, About("Warmest coolant supply", "°C")] = None
    coolant_flow_l_min: Annotated[float | None, About("Coolant flow", "L/min")] = None
    airflow_cfm: Annotated[float | None, About("Airflow", "CFM")] = None
    input_voltage: Annotated[str | None, About("Input voltage")] = None
    air_inlet_min_c: Annotated[float | None, About("Coldest air inlet", "°C")] = None
    air_inlet_max_c: Annotated[float | None, About("Warmest air inlet", "°C")] = None
    altitude_max_m: Annotated[float | None, About("Highest altitude", "m")] = None
    price_low_usd: Annotated[float | None, About("Lowest listed price", "USD")] = None
    price_high_usd: Annotated[float | None, About("Highest listed price", "USD")] = None
    price_as_of: Annotated[str | None, About("Prices as of")] = None


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    words = re.findall(r"[a-z0-9]+", name.casefold())
    return "".join(word for word in words if word not in {"nvidia", "amd", "instinct", "intel", "google"})


def find_accelerator(name: str, known: Iterable[Accelerator]) -> Accelerator | None:
    """By id, name or alias, whatever the case, punctuation and maker's name. Never by a near miss."""
    wanted = _folded(name)
    return next((a for a in known if wanted in map(_folded, (a.id, a.name, *a.aliases))), None)
