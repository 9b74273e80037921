"""The chips' energy beside the whole server's. The first is often quoted, and the second is billed."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from catalog import current
from tco.case.sourced import AtLeastOne, Currency, NonNegative, Positive
from tco.datasheets import Datasheet, find_accelerator
from tco.numbers import exact, number
from tco.problems import BadInput
from tco.records import About, Entered, Text
from tco.words import say

_PUE = About("PUE", help="The building's power over the computers' own. 1.4 adds 40% for cooling and losses.")


class Question(Entered):
    system: Annotated[
        Text | None, About("Catalog system", help="Its published figures fill in whatever you leave blank.")
    ] = None
    units: Annotated[AtLeastOne, About("Servers or racks")] = 1
    hours: Annotated[Positive, About("Hours under load")]
    price: Annotated[NonNegative, About("Price of one kWh")]
    currency: Annotated[Currency, About("Currency")] = "USD"
    pue: Annotated[Annotated[float, Field(ge=1, le=5)] | None, _PUE] = None
    accelerators: Annotated[AtLeastOne | None, About("Accelerators in each")] = None
    chip_w: Annotated[Positive | None, About("Power of one chip", "W")] = None
    server_kw: Annotated[Positive | None, About("Power of one whole server or rack", "kW")] = None


@dataclass(frozen=True)
class Use:
    id: str
    label: str
    working: str
    """The sum, or what it lacks."""
    kwh: float | None = None
    cost: float | None = None
    unconfirmed: bool = False


def energy(question: Question) -> list[Use]:
    system = next((sheet for sheet in current.systems() if sheet.id == question.system), None)
    if question.system and system is None:
        raise BadInput("system", say("The catalog has no system {0}.", question.system))
    chip = find_accelerator(system.accelerator, current.accelerators()) if system else None
    count = question.accelerators or (system.accelerators if system else None)
    chip_w, chip_doubt = _stated_or(question.chip_w, chip, "tdp_w")
    if system and count != system.accelerators:
        system = None  # its published power is that of another number of chips
    rated_kw, rated_doubt = _stated_or(question.server_kw, system, "max_kw")
    typed = question.chip_w or question.server_kw
    if typed and count and chip_w and rated_kw and rated_kw * 1000 < count * chip_w:
        cause = say("The chips alone take {0} kW, which is more than the whole server's {1} kW. Check both.")
        raise BadInput("server_kw", cause.format(number(count * chip_w / 1000), number(rated_kw)))

    def use(key: str, label: str, kw: float, factors: str, unconfirmed: bool) -> Use:
        kwh = question.hours * kw * question.units
        units = say(" × {0}", exact(question.units)) if question.units > 1 else ""
        working = say("{0} h × {1}{2}", number(question.hours, 9), factors, units)
        return Use(key, label, working, round(kwh, 6), round(kwh * question.price, 6), unconfirmed)

    def whole(key: str, label: str, kw: float | None, pue: float | None, unconfirmed: bool) -> Use:
        if kw is None:
            return Use(key, label, say("Give the power of the whole server, or pick a system."))
        if pue is None:
            return Use(key, label, say("Give the site's PUE."))
        factors = say("{0} kW") if key == "server" else say("{0} kW × PUE {1}")
        return use(key, label, kw * pue, factors.format(number(kw, 9), number(pue, 9)), unconfirmed)

    if count and chip_w:
        factors = say("{0} W × {1}", number(chip_w, 9), exact(count))
        chips = use("chips", say("Chips alone"), count * chip_w / 1000, factors, chip_doubt)
    else:
        chips = Use("chips", say("Chips alone"), say("Give the number of accelerators and the power of one."))
    uses = [
        chips,
        whole("server", say("Whole server"), rated_kw, 1, rated_doubt),
        whole("site", say("Whole server with PUE"), rated_kw, question.pue, rated_doubt),
    ]
    typical_kw, typical_doubt = _stated_or(None, system, "typical_kw")
    if typical_kw and not typed:
        label = say("Whole server with PUE, at its typical draw")
        uses.append(whole("typical", label, typical_kw, question.pue, typical_doubt))
    return uses


def _stated_or(stated: float | None, sheet: Datasheet | None, field: str) -> tuple[float | None, bool]:
    """The value, and whether it is an unconfirmed one of the catalog's."""
    if stated is not None or sheet is None:
        return stated, False
    return getattr(sheet, field), field in sheet.unconfirmed
