"""A question as a case of indicative offers. The case is never stored or exported, so none can be awarded."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from babel.numbers import get_territory_currencies

from catalog import builtin
from catalog.market.bands import ENOUGH_PROVIDERS, Band
from catalog.market.prices import Listed, Market, server_price
from catalog.shapes import find_shape
from procurement.budget.assumptions import Assumed, assumptions, site_preset, typed
from procurement.budget.evidence import Speed, serving_speed, training_speed
from procurement.budget.question import SYSTEMS, Question
from procurement.intake.presets import library
from tco.case import FORMAT, Case
from tco.datasheets import SystemSheet, find_accelerator
from tco.numbers import counted
from tco.problems import BadInput
from tco.timeline import months_after
from tco.words import english, joined, long_date, say

Way = Literal["own", "reserve", "on_demand", "api"]
WAYS: dict[Way, str] = {
    "own": say("Own"),
    "reserve": say("Reserve"),
    "on_demand": say("On demand"),
    "api": "API",
}
_LEAD_MONTHS = 4
_CURRENCY_REACH = 0.15
"""Either way, for each year of a rate's age and of the wait until the start. A planning guess."""
_ADAPTER_SHARE = 0.01
_API_IN_TIME = 0.98
"""What the method grants a server that meets two limits at their 99th percentile."""


@dataclass(frozen=True)
class Indicative:
    way: Way
    spec: dict[str, Any]
    prices: tuple[Assumed, ...]
    speed: Speed | None = None
    name: str = ""
    """Of a server, or of a rented accelerator."""
    price_sources: tuple[str, ...] = ()


class Draft:
    def __init__(self, question: Question, market: Market, today: datetime.date) -> None:
        self.question, self.market, self.today = question, market, today
        self.taxes_known = question.country in market.taxed or question.country == "US"
        if self.taxes_known and question.import_taxes is not None:
            raise BadInput("import_taxes", say("Only for a country whose taxes are not in the catalog."))
        self.assumed, self.site = assumptions(question, self.taxes_known), site_preset(question.country)
        self.start, self.work = self._start(), self.workload()
        self.rented_in = question.country if question.in_country else "US"
        self.local_currency = next(iter(get_territory_currencies(question.country, today)), "USD")
        self.currency = question.currency or (
            self.local_currency if market.rate(self.local_currency) else "USD"
        )
        self.dollar = self._dollar()
        self.speeds = dict(self._speeds())
        self.offers = {each.spec["id"]: each for each in (*self._owned(), *self._rented(), *self._api())}

    def _start(self) -> datetime.date:
        return months_after(self.today.replace(day=1), _LEAD_MONTHS)

    def terms(self) -> dict[str, Any]:
        """The case's `rfp` and `buyer`."""
        question, fx = self.question, {}
        if self.dollar:
            fx["USD"] = self.dollar.stated("rate") | {"source": english(self.dollar.source)[:500]}
        # Some customs fees are fixed in the country's own currency.
        if self.local_currency not in ("USD", self.currency) and (
            rate := self.market.rate(self.local_currency)
        ):
            per_usd = self.dollar.value if self.dollar else 1
            fx[rate.currency] = {"rate": per_usd / rate.per_usd, "source": rate.source, "grade": "assumed"}
        title = f"{question.preset.title!s}: {question.model}"[:200]
        days = {"as_of": self.today.isoformat(), "start": self.start.isoformat()}
        return {
            "rfp": library.TERMS.spec(title=title, currency=self.currency, fx=fx, **days),
            "buyer": question.model_dump(include={"country", "parent_country"}, exclude_none=True),
        } | ({"sourcing": {"residency": [question.country]}} if question.in_country else {})

    def sites(self) -> list[dict[str, Any]]:
        stated = self.question.model_dump(include={"energy_price", "colo_price"}, exclude_none=True)
        return [self.site.spec(**stated)]

    def workload(self) -> dict[str, Any]:
        adapters = {"trained_share": _ADAPTER_SHARE} if self.question.work == "fine-tuning" else {}
        return self.question.workload() | adapters

    def case(self) -> Case:
        terms = self.terms()
        terms["buyer"].setdefault("parent_country", self.question.country)
        files = {s.evidence["file"]: s.benchmark for s in self.speeds.values() if s.benchmark}
        work, shape = self.work, find_shape(self.question.model)
        if any(s.evidence.get("estimate") for s in self.speeds.values()) and shape and not shape.quantisation:
            # As in the public sweeps.
            work = {"precision": "fp8"} | work
        parts = {"sites": self.sites(), "workloads": [work], "benchmarks": files}
        offers = [each.spec for each in self.offers.values()]
        return Case.load({"format": FORMAT, **terms, **parts, "offers": offers})

    def lacks(self, way: Way) -> str:
        """Why there is no offer of this way."""
        question = self.question
        if way == "api" and question.trains:
            return say("An API offer sells tokens, so it cannot run this workload.")
        if way == "api" and self.rented_in == "US":
            return say("No token price is known for this model.")
        if way != "api" and not self.speeds:
            return say("No public benchmark is near enough to this work and model.")
        return say("Its prices in this country are not known.")

    def _dollar(self) -> Assumed | None:
        if self.currency == "USD":
            return None
        if self.question.usd_rate:
            return typed("usd_rate", self.question.usd_rate)
        if (rate := self.market.rate(self.currency)) is None:
            raise BadInput("usd_rate", say("No rate is known for {0}. Give it here.", self.currency))
        value = round(rate.per_usd, 4)
        band = Band(value, value, value, rate.date).on(self.start, _CURRENCY_REACH)
        source = say("{0}, {1}", rate.source, long_date(rate.date))
        return Assumed(field="usd_rate", low=band.low, value=value, high=band.high, source=source)

    def _speeds(self) -> Iterator[tuple[SystemSheet, Speed]]:
        question = self.question
        for sheet in self.market.systems:
            chip = find_accelerator(sheet.accelerator, builtin.accelerators())
            if chip is None or sheet.id not in SYSTEMS or question.system not in (None, sheet.id):
                continue
            if question.trains:
                speed = training_speed(question, chip, self.assumed["speed_reached"])
            else:
                speed = serving_speed(question, self.work, chip, self.assumed["quality"])
            if speed:
                yield sheet, speed

    def _price(self, field: str, band: Band, who: str, grade: Any = "estimated") -> Assumed:
        aged, months = band.on(self.today), max((self.today - band.as_of).days // 30, 0)
        source = say("{0}. Prices of {1}, {2} old.", who, long_date(band.as_of), counted(months, "month"))
        return Assumed(
            field=field, low=aged.low, value=aged.value, high=aged.high, source=source, grade=grade
        )

    def _offer(self, way: Way, key: str, evidence: dict[str, Any], **fields: Any) -> dict[str, Any]:
        return {
            "id": f"{way}-{key}".replace("_", "-"),
            "vendor": "Indicative",
            "grade": "assumed",
            "delivery": self.start.isoformat(),
            "export": {"end_use": "commercial"},
            "evidence": {self.work["id"]: evidence},
            **fields,
        }

    def _running(self, staff: str) -> list[dict[str, Any]]:
        engineers, salary = self.assumed[staff], self.assumed["salary"]
        monthly = _product(engineers, salary).stated("amount", 1 / 12)
        return [
            _line("storage", "accelerator", "month", self.assumed["storage"].stated("amount")),
            _line("engineering", "order", "month", monthly),
        ]

    def _spares(self) -> dict[str, int]:
        """Unless stated, the engine sizes them to the preset's target for uptime."""
        return self.question.model_dump(include={"spare_units"}, exclude_none=True)

    def _owned(self) -> Iterator[Indicative]:
        question, assumed = self.question, self.assumed
        # Otherwise the system with a hopeful price would always win.
        confirmed = {s: speed for s, speed in self.speeds.items() if server_price(s) and not _unsure(s)}
        for sheet, speed in (confirmed or self.speeds).items():
            if question.server_price:
                price = typed("server_price", question.server_price)
            elif band := server_price(sheet):
                unsure = _unsure(sheet)
                who = say("Unconfirmed US listings") if unsure else say("US listings")
                price = self._price("server_price", band, who, "assumed" if unsure else "estimated")
            else:
                continue
            incoterm, shipping = (
                question.incoterm or "FCA",
                {"per": "unit", "currency": "USD", "ships_from": "US", "mode": "air"},
            )
            border = []
            if not self.taxes_known:
                # With no rates to apply, the goods arrive duty paid, with lines for what that costs.
                border, incoterm = self._border(price, incoterm), "DDP"
            elif incoterm == "FCA":
                shipping |= _rounded(assumed["freight"].stated("freight"), "freight")
            spec = self._offer(
                "own",
                sheet.id,
                speed.evidence,
                kind="purchase",
                system={"catalog": sheet.id},
                incoterm=incoterm,
                shipping=shipping,
                included=["software"],
                lines=[
                    _line("hardware", "unit", "once", price.stated("amount")),
                    _line("network", "unit", "once", assumed["network"].stated("amount", price.value)),
                    _line("support", "unit", "year", assumed["support"].stated("amount", price.value)),
                    *border,
                    *self._running("own_staff"),
                ],
                **assumed["residual"].stated("residual"),
                **self._spares(),
            )
            yield Indicative("own", spec, (price,), speed, SYSTEMS[sheet.id])

    def _border(self, price: Assumed, incoterm: str) -> list[dict[str, Any]]:
        freight, lines = self.assumed["freight"], []
        value = price.value * (1 + self.assumed["network"].value)
        if incoterm == "FCA":
            lines.append(_line("logistics", "unit", "once", freight.stated("amount")))
            value += freight.value
        if incoterm != "DDP":
            lines.append(_line("tax", "unit", "once", self.assumed["import_taxes"].stated("amount", value)))
        return lines

    def _rented(self) -> Iterator[Indicative]:
        question, term = self.question, self.question.term_months or library.MONTHS
        listed = {sheet: self.market.rent(sheet.accelerator, self.rented_in) for sheet in self.speeds}
        # Otherwise the part with one cheap listing would always win.
        well_known = {sheet: found for sheet, found in listed.items() if _enough(found)}
        for sheet, found in (well_known or listed).items():
            if question.hourly_price:
                hourly, found = typed("hourly_price", question.hourly_price), None
            elif found:
                hourly = self._rent("hourly_price", sheet, found)
            else:
                continue
            yield self._cloud("on_demand", sheet, hourly, found)
            by_term = self.market.rent(sheet.accelerator, self.rented_in, term)
            if found and by_term and _enough(by_term) and question.reserved_discount is None:
                yield self._cloud("reserve", sheet, self._rent("reserved_price", sheet, by_term), by_term)
            else:
                yield self._cloud("reserve", sheet, hourly, found, self.assumed["reserved_discount"])

    def _rent(self, field: str, sheet: SystemSheet, listed: Listed) -> Assumed:
        return self._price(field, listed.band, f"{_chip(sheet)}: {', '.join(listed.band.providers)}")

    def _cloud(
        self, way: Way, sheet: SystemSheet, price: Assumed, listed: Listed | None, off: Assumed | None = None
    ) -> Indicative:
        every = "hour" if way == "reserve" else "used_hour"
        terms = off.stated("discount") if off else {}
        if way == "reserve" and self.question.term_months == 12:
            # A renewal is not discounted by the line's terms.
            renewal = price.stated("renewal_amount", 1 - (off.value if off else 0))
            terms = _together(terms, _rounded(renewal, "renewal_amount")) | {"term_months": 12}
        line = _line("hardware", "accelerator", every, price.stated("amount")) | {"terms": terms or None}
        speed = self.speeds[sheet]
        spec = self._offer(
            way,
            sheet.id,
            speed.evidence,
            kind="cloud",
            system={"accelerator": sheet.accelerator, "accelerators": sheet.accelerators},
            included=["network", "software", "support"],
            lines=[line, *self._running("rent_staff")],
            **self._region(),
            **(self._spares() if way == "reserve" else {"spare_units": 0}),
        )
        return Indicative(way, spec, (price,), speed, _chip(sheet), listed.sources if listed else ())

    def _region(self) -> dict[str, Any]:
        region = {"region": {"name": self.rented_in, "country": self.rented_in}}
        abroad = self.rented_in != self.question.country
        return region | ({"shipping": {"billed_from_abroad": abroad}} if self.taxes_known else {})

    def _api(self) -> Iterator[Indicative]:
        question, sources = self.question, tuple[str, ...]()
        if question.trains:
            return
        if question.input_price is not None and question.output_price is not None:
            prices = [typed(name, getattr(question, name)) for name in ("input_price", "output_price")]
            prices.append(typed("cached_input_price", question.input_price))
        elif self.rented_in == "US" and (rates := self.market.token_rates(question.known_as)):
            bands = {
                "input_price": rates.input,
                "output_price": rates.band,
                "cached_input_price": rates.cached_input,
            }
            prices = [self._price(name, band, joined(band.providers)) for name, band in bands.items()]
            sources = rates.sources
        else:
            return
        if not self.work.get("cached_share"):
            prices.pop()
        endpoint = _together(*(price.stated(price.field) for price in prices)) | {"currency": "USD"}
        spec = self._offer(
            "api",
            "tokens",
            {"in_time_share": _API_IN_TIME, **self.assumed["quality"].stated("quality_pass_rate")},
            kind="api",
            endpoint=endpoint,
            included=["network", "storage", "software", "support"],
            not_applicable=["engineering"],
            **self._region(),
        )
        yield Indicative("api", spec, tuple(prices), price_sources=sources)


def _unsure(sheet: SystemSheet) -> bool:
    return "price_low_usd" in sheet.unconfirmed


def _chip(sheet: SystemSheet) -> str:
    return SYSTEMS[sheet.id].removeprefix("DGX ")


def _together(*stated: dict[str, Any]) -> dict[str, Any]:
    notes = {name: note for each in stated for name, note in each.get("inputs", {}).items()}
    return {name: value for each in stated for name, value in each.items()} | {"inputs": notes}


def _enough(listed: Listed | None) -> bool:
    return listed is not None and len(listed.band.providers) >= ENOUGH_PROVIDERS


def _product(first: Assumed, second: Assumed) -> Assumed:
    ends = {end: getattr(first, end) * getattr(second, end) for end in ("low", "value", "high")}
    return first.model_copy(update=ends)


def _rounded(stated: dict[str, Any], name: str) -> dict[str, Any]:
    """Money has a limit on its decimals."""
    note = stated["inputs"][name]
    ends = {end: round(note[end], 4) for end in ("low", "high")}
    return {name: round(stated[name], 4), "inputs": {name: note | ends}}


def _line(category: str, per: str, every: str, amount: dict[str, Any]) -> dict[str, Any]:
    return {"category": category, "per": per, "every": every, "currency": "USD", **_rounded(amount, "amount")}
