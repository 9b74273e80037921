"""Energy and space. Space is billed on rated power, and energy on the power drawn."""

from collections.abc import Iterator

from tco.expression import Expr, step
from tco.money.bill import Bill, Cost
from tco.money.months import SOURCE
from tco.situation import HOURS_PER_MONTH, Situation

BUSY_SHARE_OF_RATED = 0.76
IDLE_SHARE_OF_RATED = 0.20


def drawn_power_kw(situation: Situation) -> tuple[Expr, Expr] | None:
    """One unit's busy and idle draw. A blank one is assumed from rated power, and None without that."""
    system = situation.of_system
    rated, busy, idle = (system.maybe(name) for name in ("max_kw", "busy_kw", "idle_kw"))
    if rated is None:
        return None if busy is None or idle is None else (busy, idle)
    if busy is None:
        guess = max(BUSY_SHARE_OF_RATED * float(rated), situation.system.idle_kw or 0)
        busy = system.assumed("busy_kw", guess, f"Not stated: {BUSY_SHARE_OF_RATED:.0%} of rated power")
    if idle is None:
        guess = min(IDLE_SHARE_OF_RATED * float(rated), float(busy))
        idle = system.assumed("idle_kw", guess, f"Not stated: {IDLE_SHARE_OF_RATED:.0%} of rated power")
    return busy, idle


def energy_kwh(bill: Bill) -> Expr | None:
    """The site's draw for this fleet in each month, cooling included."""
    site = bill.situation.of_site
    power = drawn_power_kw(bill.situation)
    pue = site.maybe("pue") if site else None
    if power is None or pue is None:
        return None
    busy_kw, idle_kw = power
    unit_kw = idle_kw + (busy_kw - idle_kw) * bill.load.busy_share
    return step(
        "Energy", bill.fleet.units * unit_kw * HOURS_PER_MONTH * pue * bill.months.running, "kWh", SOURCE
    )


def site_costs(bill: Bill) -> Iterator[Cost]:
    situation = bill.situation
    if situation.offer.kind != "purchase":
        return
    rated_kw = situation.of_system.maybe("max_kw")
    kw_months = None if rated_kw is None else bill.fleet.units * rated_kw * bill.months.running
    quoted = {line.category for line in situation.offer.lines}
    for category, label, quantity, field in (
        ("energy", "Energy bill", energy_kwh(bill), "energy_price"),
        ("facility", "Colocation bill", kw_months, "colo_price"),
    ):
        price = situation.of_site.maybe(field) if situation.of_site else None
        if situation.site and quantity is not None and price is not None:
            yield bill.cost(category, label, quantity * situation.converted(price, situation.site.currency))
            if category in quoted:
                bill.notes.warnings.append(
                    f"Both the site and a price line charge for {category}. Both count."
                )
        elif category not in quoted:
            bill.notes.missing.append(category)
