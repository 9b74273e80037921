"""What making a site fit costs."""

from collections.abc import Iterator

from tco.facility.footprint import SOURCE
from tco.facility.works import retrofits_for
from tco.money.bill import Bill, Cost
from tco.names import CostCategory
from tco.words import say


def retrofit_costs(bill: Bill) -> Iterator[Cost]:
    situation = bill.situation
    site, inputs = situation.site, situation.of_site
    if site is None or inputs is None:
        return
    for work in retrofits_for(situation, bill.fleet.count):
        price = inputs.within(work, f"retrofits.{site.retrofits.index(work)}")(
            "price", say("Price of {0}", work.name)
        )
        paid = situation.converted(price, site.currency) * bill.months.only(0)
        yield bill.cost(CostCategory.FACILITY, say("Retrofit: {0}", work.name), paid, SOURCE, capital=True)
