"""The catalog's pages, open to everyone who is signed in."""

import re
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from catalog import current
from catalog.current import named_or_404
from catalog.figures import figure, figures
from catalog.models import Sheet
from core.routes import Routes
from core.tables import Column, Table
from tco.datasheets import Accelerator, Datasheet, SystemSheet
from tco.words import joined, say

routes = Routes()
ACCELERATOR_COLUMNS = (
    "memory_gb",
    "bandwidth_tb_s",
    "bf16_dense_tflops",
    "fp8_dense_tflops",
    "fp4_dense_tflops",
    "tdp_w",
    "availability",
)
SYSTEM_COLUMNS = (
    "accelerators",
    "max_kw",
    "rack_units",
    "weight_kg",
    "cooling",
    "price_low_usd",
    "price_high_usd",
    "price_as_of",
)
_TEXT_COLUMNS = {"availability", "cooling", "price_as_of"}


@routes.get("", "index")
def index(request: HttpRequest) -> HttpResponse:
    name = Column(say("Name"), lambda sheet: f"{sheet.vendor} {sheet.name}")
    vendor = Column(say("Vendor"), "vendor", choice=True, shown=False)
    columns = [name, vendor, *_columns(Accelerator, ACCELERATOR_COLUMNS)]
    table = Table(request, say("Accelerators"), current.accelerators(), columns, stacks=False)
    return table.download() or render(request, "catalog/accelerators.html", {"table": table})


@routes.get("systems/", "systems")
def systems(request: HttpRequest) -> HttpResponse:
    chip = Column(say("Accelerator"), "accelerator", choice=True, shown=False)
    columns = [Column(say("Name"), "name"), chip, *_columns(SystemSheet, SYSTEM_COLUMNS)]
    table = Table(request, say("Systems"), current.systems(), columns, stacks=False)
    return table.download() or render(request, "catalog/systems.html", {"table": table})


@routes.get("accelerators/<str:key>/", "accelerator")
def accelerator(request: HttpRequest, key: str) -> HttpResponse:
    sheet = named_or_404(current.accelerators(), key)
    built_with = [system for system in current.systems() if system.accelerator == key]
    context = _details(Sheet.Kind.ACCELERATOR, sheet) | {"systems": built_with}
    return render(request, "catalog/accelerator.html", context)


@routes.get("systems/<str:key>/", "system")
def system(request: HttpRequest, key: str) -> HttpResponse:
    sheet = named_or_404(current.systems(), key)
    chip = named_or_404(current.accelerators(), sheet.accelerator)
    return render(request, "catalog/system.html", _details(Sheet.Kind.SYSTEM, sheet) | {"accelerator": chip})


def _columns(record: type[Datasheet], fields: Sequence[str]) -> list[Column]:
    def marked(field: str) -> Column:
        about = record.about(field)
        return Column(
            say("{0} ({1})", about.label, about.unit) if about.unit else about.label,
            field,
            numeric=field not in _TEXT_COLUMNS,
            choice=field == "cooling",
            cell=lambda sheet: render_to_string("catalog/figure.html", {"figure": figure(sheet, field)}),
        )

    def unconfirmed(sheet: Datasheet) -> str:
        return joined((record.about(field).label for field in fields if field in sheet.unconfirmed), "; ")

    return [*map(marked, fields), Column(say("Unconfirmed"), unconfirmed, shown=False)]


def _details(kind: Sheet.Kind, sheet: Datasheet) -> dict[str, Any]:
    return {
        "sheet": sheet,
        "figures": figures(sheet),
        "sources": re.split(r"; (?![^(]*\))", sheet.source),
        "edited": Sheet.objects.filter(kind=kind, key=sheet.id, edited__isnull=False).exists(),
    }
