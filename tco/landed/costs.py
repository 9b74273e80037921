"""Freight, duties and taxes that the buyer bears."""

from collections.abc import Iterator, Sequence

from tco.case.tariffs import Taxed
from tco.expression import Expr, added, at_most, choose, step, total
from tco.figures import Figures, TaxFigure
from tco.landed.border import border_day, by_period, cloud_invoices, first_order
from tco.landed.cascade import SOURCE, Cascade
from tco.landed.findings import SETTLED, ChargeLine, Landed
from tco.landed.shipment import NO_GOODS, Shipment, shipment
from tco.landed.terms import basis, check_names, shipping
from tco.money.bill import Bill, Cost
from tco.money.one_off import goods_ordered
from tco.names import CostCategory, Omission
from tco.situation import Situation
from tco.words import say

_NO_INCOTERM = say(
    "The offer states no Incoterm, so no freight or import tax is added. Ask the vendor whether "
    "the price is delivered, duty paid (DDP)."
)
_UNSETTLED = say("The offer states no Incoterm, so who pays the import taxes is not known.")
_INCOTERM_NEEDED = say("The offer is shipped, but who pays for that is not known. Give its Incoterm.")
_ABROAD_WHERE = say("Taxes on a service from abroad depend on the buyer's country. Give it.")
_LOCAL_WHERE = say("Taxes on a local invoice depend on the buyer's country. Give it.")
_TAKEN_AS_TAXED = say("The price is taken to include local taxes, as the catalog has none for {0}.")
_TAXED_TWICE = say(
    "Import taxes are added beside the offer's own tax lines. If those cover them, say so in its shipping "
    "details."
)


def taxing_country(situation: Situation) -> str | None:
    return situation.country if situation.offer.kind == "purchase" else situation.case.buyer.country


def import_costs(bill: Bill) -> Iterator[Cost]:
    entry = _Entry(bill)
    check_names(entry.offer, bill.situation.case.facts.imports.tariffs)
    yield from entry.purchase() if entry.offer.kind == "purchase" else entry.service()
    gaps = tuple(dict.fromkeys(entry.gaps))
    bill.notes.warnings += gaps
    bill.notes.parts["landed"] = Landed(
        basis=entry.basis, country=entry.country, day=entry.day, charges=tuple(entry.lines), gaps=gaps
    )


def summed(bill: Bill, price: Expr, cascades: Sequence[Cascade]) -> Figures:
    """The figures that set cash apart from cost. Rows are added over their months."""
    country = cascades[0].country

    def over(name: str, label: str) -> Expr:
        amounts: list[Expr] = [getattr(cascade, name) for cascade in cascades]
        if len(amounts) == 1 and not amounts[0].value.ndim:
            return amounts[0]
        whole = added(amounts)
        return bill.amount(
            say("{0} ({1})", label, country), total(whole) if whole.value.ndim else whole, SOURCE
        )

    cash = over("cash", say("Duties and taxes paid over the horizon"))
    credits = over("credits", say("Tax credits over the horizon"))
    waiting = over("waiting", say("Cost of waiting for tax credits over the horizon"))
    cost = bill.amount(
        say("Landed cost after credits ({0})", country), price + cash - credits + waiting, SOURCE
    )
    return {
        "landed_price": price,
        "landed_cash": cash,
        "landed_credits": credits,
        "landed_waiting": waiting,
        "landed_cost": cost,
    }


def invoiced_in_all(bill: Bill, invoices: Expr) -> Expr:
    return bill.amount(say("Invoices over the horizon"), total(invoices), SOURCE)


class _Entry:
    """One option's way into its own country."""

    def __init__(self, bill: Bill) -> None:
        self.bill, self.situation, self.notes = bill, bill.situation, bill.notes
        self.offer, self.country = self.situation.offer, taxing_country(self.situation)
        self.day, self.basis = border_day(self.situation), basis(self.offer, self.country)
        self.tariff = self.situation.case.facts.imports.tariff(self.country)
        self.gaps: list[str] = []
        self.lines: list[ChargeLine] = []

    def purchase(self) -> Iterator[Cost]:
        if self.basis == "duty_paid" and self.tariff and self.tariff.duty_paid_doubt:
            self.notes.warnings.append(self.tariff.duty_paid_doubt)
        if self.basis == "domestic" and (goods := goods_ordered(self.bill)) is not None:
            yield from self._invoiced(goods, "local_goods")
        if self.offer.incoterm is None:
            self._without_incoterm()
            return
        sent = shipment(self.bill)
        if sent is None:
            if self.basis == "imported":
                self._lack(CostCategory.TAX, NO_GOODS)
            return
        self._lack(CostCategory.LOGISTICS, *sent.gaps)
        self.notes.not_assessed += sent.not_assessed
        self.notes.warnings += sent.warnings
        first, later = self.bill.months.only(0), self._later_orders(sent)
        if sent.carriage is not None:
            self.notes.figures["landed_carriage"] = sent.carriage
            row = sent.carriage * (first if later is None else first + later)
            label = say("Freight and handling, as ordered")
            yield self.bill.cost(CostCategory.LOGISTICS, label, row, SOURCE, capital=True)
        if self.basis != "imported":
            return
        if self.country is None:
            self._lack(CostCategory.TAX, say("Import taxes depend on the country. Add a site to the RFP."))
            return
        cascade = first_order(self.situation, sent, self.country)
        self.notes.figures |= {"landed_goods": sent.goods, "landed_customs_value": sent.customs_value}
        self._report(sent.delivered, [cascade])
        yield from self._costs(cascade, first)
        if later is not None:
            sea = None if sent.sea_freight is None else sent.sea_freight * later
            for period in by_period(self.bill, self.country, sent.customs_value * later, sea):
                yield from self._costs(period)

    def service(self) -> Iterator[Cost]:
        if self.basis == "unstated":
            self.notes.not_assessed.append(Omission.CLOUD_TAXES)
        elif self.basis == "local":
            yield from self._invoiced(cloud_invoices(self.bill), "local_services")
        elif self.basis == "abroad":
            yield from self._invoiced(cloud_invoices(self.bill), "cloud")

    def _invoiced(self, invoices: Expr, on: Taxed) -> Iterator[Cost]:
        if self.country is None:
            self._lack(CostCategory.TAX, _ABROAD_WHERE if on == "cloud" else _LOCAL_WHERE)
            return
        periods = list(by_period(self.bill, self.country, invoices, on=on))
        if on != "cloud" and not any(period.levied for period in periods):
            if self.tariff is None:
                self.notes.not_assessed.append(Omission.LOCAL_TAXES)
            else:
                self.notes.warnings.append(_TAKEN_AS_TAXED.format(self.country))
        self._report(invoiced_in_all(self.bill, invoices), periods)
        for period in periods:
            yield from self._costs(period)

    def _without_incoterm(self) -> None:
        stated = shipping(self.offer).model_fields_set
        carried = stated & {"freight", "insurance", "origin_charges", "destination_charges"}
        taxed = self.basis == "unstated" and stated & {"ships_from", "rates", "duty_rate", "vat_rate"}
        if carried or taxed:
            self._lack(CostCategory.LOGISTICS, _INCOTERM_NEEDED)
            if self.basis == "unstated":
                self._lack(CostCategory.TAX, _INCOTERM_NEEDED)
        elif self.basis == "unstated" and self.tariff and self.tariff.due(self.day):
            self._lack(CostCategory.TAX, _UNSETTLED)
        elif self.basis == "unstated":
            self.notes.not_assessed.append(Omission.IMPORT_COSTS)
            self.notes.warnings.append(_NO_INCOTERM)
        else:
            self.notes.not_assessed.append(Omission.FREIGHT)

    def _later_orders(self, sent: Shipment) -> Expr | None:
        """Phases and refreshes, as multiples of the first order, whose carriage they share pro rata."""
        contract = self.offer.contract
        if not (self.bill.orders.later or (contract and contract.useful_life_months)):
            return None
        ordered = goods_ordered(self.bill)
        assert ordered is not None
        share = choose(at_most(sent.goods, 0), 0, ordered / sent.goods) * at_most(1, self.bill.months.number)
        return step(say("Later orders, as multiples of the first"), share, "", SOURCE)

    def _costs(self, cascade: Cascade, when: Expr | None = None) -> Iterator[Cost]:
        self._lack(CostCategory.TAX, *cascade.gaps)
        if not cascade.levied:
            return
        month = 1 + 0 * self.bill.months.number if when is None else when  # A sum of no rows is a scalar.
        capital, local = self.offer.kind == "purchase", self.basis in SETTLED
        label = say("Local taxes not recovered") if local else say("Import taxes not recovered")
        yield self.bill.cost(CostCategory.TAX, label, cascade.kept * month, SOURCE, capital=capital)
        if any(item.waiting is not None for item in cascade.levied):
            waiting = cascade.waiting * month
            yield self.bill.cost(CostCategory.TAX, say("Waiting for tax credits"), waiting, SOURCE)

    def _report(self, price: Expr, cascades: Sequence[Cascade]) -> None:
        figures = self.notes.figures
        levied = [(cascade.day, item) for cascade in cascades for item in cascade.levied]
        if not levied:
            return
        figures |= summed(self.bill, price, cascades)
        for index, (day, item) in enumerate(levied, 1):
            charge = item.charge
            line = ChargeLine(
                name=charge.name if len(cascades) == 1 else say("{0}, from {1}", charge.name, day),
                figure=TaxFigure(f"landed_charge_{index}"),
                mark=charge.mark,
                source=charge.source or "",
                unconfirmed=charge.unconfirmed,
            )
            names = line.figure, line.figure_of("base"), line.figure_of("rate")
            for name, part in zip(names, (item.amount, item.base, item.rate), strict=True):
                if part is not None and part.value.ndim:
                    part = self.bill.amount(say("{0}, in all", part.node["label"]), total(part), SOURCE)
                if part is not None:
                    figures[name] = part
            if item.waiting is not None:
                figures[line.figure_of("credit")] = figures[line.figure]
            self.lines.append(line)
        self._caution(cascades[0].on)

    def _caution(self, on: Taxed) -> None:
        warnings, terms = self.notes.warnings, shipping(self.offer)
        if any(line.mark == "unconfirmed" or line.unconfirmed for line in self.lines):
            warnings.append(say("Some import tax rates are unconfirmed. Have a customs broker check them."))
        if any(line.category == "tax" for line in self.offer.lines):
            warnings.append(_TAXED_TWICE)
        plain = terms.duty_rate is not None or terms.vat_rate is not None
        if plain and self.tariff and self.tariff.due(self.day, on=on):
            warnings.append(
                say("The catalog's taxes for {0} replace the offer's plain duty and VAT.", self.country)
            )

    def _lack(self, category: CostCategory, *gaps: str) -> None:
        if gaps:
            self.notes.missing.append(category)
            self.gaps += gaps
