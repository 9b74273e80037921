"""Presets as people read them."""

from typing import Any, cast

from core.forms.groups import Group
from core.forms.schema import Layout, control_for
from procurement.intake.presets.library import GUESS, Preset
from tco.case.lot import Usage
from tco.numbers import unit_in
from tco.words import joined, say


def assumed_rows(*presets: Preset) -> list[dict[str, Any]]:
    rows = []
    for preset in presets:
        root = control_for(preset.record, Layout())
        for each in preset.assumptions:
            *parents, name = each.path.split(".")
            group = root
            for parent in parents:
                group = cast(Group, group.fields[parent])
            control = group.fields[name]
            text = unit_in(next(control.facts((), each.value)).text, "USD")
            rows.append({"about": control.about, "value": text, "source": each.source})
        if preset.day:
            text = joined(say("{0} h × {1}%", hours, load) for hours, load in preset.day)
            rows.append({"about": Usage.about("daily_profile"), "value": text, "source": GUESS})
    return rows
