"""The catalog facts that a case needs, ready to be frozen with it."""

from catalog import builtin as shipped
from catalog.shapes import find_shape
from tco.case import Case, Facts
from tco.case.lot import ModelWorkload
from tco.datasheets import Accelerator, SystemSheet
from tco.evaluation import check
from tco.records import changed


def builtin(case: Case) -> Case:
    """With the shipped facts, unless it carries its own, as an exported case does."""
    if "facts" in case.model_fields_set:
        return case
    return changed(case, facts=_needed(case, shipped.accelerators(), shipped.systems()))


def current(case: Case) -> Facts:
    from catalog import current as stored  # Django loads only for the web app.

    return _needed(case, stored.accelerators(), stored.systems())


def _needed(case: Case, accelerators: tuple[Accelerator, ...], systems: tuple[SystemSheet, ...]) -> Facts:
    picked = {offer.system.catalog for offer in case.offers if offer.system}
    models = [workload.model for workload in case.workloads if isinstance(workload, ModelWorkload)]
    shapes = {model: shape for model in models if (shape := find_shape(model))}
    facts = Facts(accelerators=accelerators, systems=systems, shapes=shapes)
    # Checked against every system, so that a misspelt one is answered with the list.
    check(changed(case, facts=facts))
    return changed(facts, systems=tuple(sheet for sheet in systems if sheet.id in picked))
