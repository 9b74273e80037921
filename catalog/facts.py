"""The catalog facts that a case needs, ready to be frozen with it."""

from catalog import builtin as sheets
from catalog.availability import facts as availability
from catalog.availability import regions
from catalog.export import facts as export
from catalog.export import pack
from catalog.libraries import facts as libraries
from catalog.shapes import find_shape
from catalog.taxes import facts as taxes
from catalog.taxes import tariffs
from tco.case import Case, Facts
from tco.case.lot import ModelWorkload
from tco.evaluation import check
from tco.records import changed


def builtin(case: Case) -> Case:
    """With the shipped facts, unless it carries its own, as an exported case does."""
    if "facts" in case.model_fields_set:
        return case
    case = _with_hardware(case, sheets.hardware(sheets.accelerators(), sheets.systems()))
    facts = changed(
        case.facts,
        supply=availability.needed(case, regions.shipped(), ()),  # Shipped stock would be stale at once.
        software=libraries.needed(case, libraries.shipped_libraries),
        export=export.needed(case, pack.shipped()),
        imports=taxes.needed(case, tariffs.shipped(), taxes.shipped_prices()),
    )
    return changed(case, facts=facts)


def current(case: Case) -> Facts:
    """This deployment's facts."""
    # Django loads only for the web app.
    from catalog import current as stored
    from catalog.availability.models import StockReport
    from catalog.export.models import current_pack

    case = _with_hardware(case, stored.hardware())
    return changed(
        case.facts,
        supply=availability.needed(
            case, regions.current(), [row.record() for row in StockReport.objects.all()]
        ),
        software=libraries.needed(case, libraries.current_libraries),
        export=export.needed(case, current_pack()),
        imports=taxes.needed(case, tariffs.current(), taxes.current_prices()),
    )


def _with_hardware(case: Case, hardware: Facts) -> Case:
    """The other subjects choose their facts by the hardware, so it comes first."""
    picked = {offer.system.catalog for offer in case.offers if offer.system}
    models = [workload.model for workload in case.workloads if isinstance(workload, ModelWorkload)]
    shapes = {model: shape for model in models if (shape := find_shape(model))}
    facts = changed(hardware, shapes=shapes)
    # Checked against every system, so that a misspelt one is answered with the list.
    check(changed(case, facts=facts))
    systems = tuple(sheet for sheet in hardware.systems if sheet.id in picked)
    return changed(case, facts=changed(facts, systems=systems))
