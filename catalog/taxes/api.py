from datetime import date
from typing import get_args

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter

from catalog.access import TAXES
from catalog.taxes import edits, tariffs
from catalog.taxes.question import day_asked, tariff_or_404
from core.api.endpoint import Endpoint, Json
from core.api.shapes import Meta, Open, Page, describe, shape
from tco.case.tariffs import Tariff, Taxed

CountryShown = shape("CountryTaxes", country=str, version=int, spec=Tariff, meta=Meta)
CountryOnDay = shape("CountryTaxesOnDay", CountryShown, on=date, **dict.fromkeys(get_args(Taxed), list[Json]))
CountryChange = shape("CountryChange", spec=Tariff, version=(int, None))
_Change = shape("Change", Open, spec=Json, version=(int, None))
"""The service reads `spec`, so that a problem's place is as in the form. An answer can be sent back whole."""


class _TaxEndpoint(Endpoint):
    def show(self, tariff: Tariff) -> Json:
        version = edits.version_of(tariff.country)
        meta = {"url": self.link("api-country-taxes", tariff.country), "version": version}
        return {"country": tariff.country, "version": version, "spec": tariff.dump(), "meta": meta}

    def save(self, country: str | None) -> Json:
        TAXES.require(self.actor)
        body = _Change.load(self.body())
        version = self.expected() if body.version is None else body.version
        return self.show(edits.save(self.actor, country, body.spec, version))


class Countries(_TaxEndpoint, at="import-taxes/", name="api-import-taxes"):
    @describe(Page(shape("CountryRow", country=str, spec=Tariff)))
    def get(self) -> Json:
        """Every country's charges, regimes and importer documents, with their marks and sources."""
        known = list(tariffs.current().values())
        return self.page(known, lambda each: {"country": each.country, "spec": each.dump()})

    @describe(CountryShown, 201, takes=CountryChange)
    def post(self) -> Json:
        return self.save(None)


class Country(_TaxEndpoint, at="import-taxes/<slug:country>/", name="api-country-taxes"):
    @describe(CountryOnDay, parameters=[OpenApiParameter("on", OpenApiTypes.DATE)])
    def get(self, country: str) -> Json:
        """`goods`, `cloud` and the two `local_` lists hold the charges of the day `on`, with no regime."""
        tariff, day = tariff_or_404(country), day_asked(self.request.query_params.dict())
        due = {
            name: [charge.model_dump(mode="json") for charge in tariff.due(day, on=name)]
            for name in get_args(Taxed)
        }
        return self.show(tariff) | {"on": day} | due

    @describe(CountryShown, takes=CountryChange)
    def put(self, country: str) -> Json:
        return self.save(tariff_or_404(country).country)

    @describe()
    def delete(self, country: str) -> None:
        """Goes back to the shipped rates, or removes a country that was added."""
        edits.reset(self.actor, tariff_or_404(country).country)
