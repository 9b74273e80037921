import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from catalog.access import TAXES
from catalog.taxes import edits, tariffs
from catalog.taxes.question import day_asked, tariff_or_404
from core.forms.changes import changes
from core.forms.form import RecordForm
from core.forms.schema import Layout, control_for
from core.routes import Routes
from core.tables import Column, Table
from tco.case.tariffs import Charge, Tariff
from tco.export.countries import country_names
from tco.numbers import fixed, number
from tco.problems import BadInput
from tco.words import joined, say

routes = Routes()
BASES = {
    "customs_value": say("Customs value"),
    "sea_freight": say("Sea freight"),
    "each_shipment": say("Each shipment"),
    "cloud_invoice": say("Cloud invoice"),
    "local_invoice": say("Local cloud invoice"),
    "local_goods": say("Local invoice for goods"),
}
_CHARGES = (
    Column(say("Charge"), "charge__name"),
    Column(say("Short name"), "charge__id", shown=False),
    Column(say("Charged on"), "base"),
    Column(say("Rate (%)"), "percent", numeric=True),
    Column(say("Fixed amount"), "charge__amount", shown=False),
    Column(say("Currency"), "charge__currency", shown=False),
    Column(say("Applies"), "charge__starts"),
    Column(say("Last day"), "charge__ends", shown=False),
    Column(say("Only under this regime"), "charge__only_with", shown=False),
    Column(say("Recovered"), "recovered"),
    Column(say("How well it is known"), "charge__mark", choice=True),
    Column(say("Source"), "charge__source", shown=False),
)
_REGIMES = (
    Column(say("Short name"), "id"),
    Column(say("Regime"), "name"),
    Column(say("How well it is known"), "mark", choice=True),
    Column(say("Source"), "source", shown=False),
)


# First, or `new` would be read as a country.
@routes.page("taxes/new/", "taxes_add")
@routes.page("taxes/<slug:country>/edit/", "taxes_edit")
def edit(request: HttpRequest, country: str | None = None) -> HttpResponse:
    actor = TAXES.require(request.user)
    code = country.upper() if country else None
    data = tariff_or_404(code).dump() if code else {"checked": timezone.localdate().isoformat()}
    layout = Layout(choices={"charges.*.base": list(BASES.items())})
    form = RecordForm(request, Tariff, data, version=edits.version_of(code), layout=layout)
    form.start_with_rows("charges", 2)
    done = say("The import taxes are saved. Evaluate an RFP again to use them.")
    if saved := form.submit(lambda data, version: edits.save(actor, code, data, version), done):
        return redirect("catalog:country_taxes", saved.country)
    return render(request, "catalog/taxes/form.html", {"form": form, "name": code and _name(code)})


@routes.get("taxes/", "taxes")
@routes.get("taxes/<slug:country>/", "country_taxes")
def index(request: HttpRequest, country: str = "MX") -> HttpResponse:
    tariff = tariff_or_404(country)
    try:
        day = day_asked(request.GET.dict())
    except BadInput as error:
        messages.error(request, str(error))
        return redirect("catalog:country_taxes", tariff.country)
    goods, cloud = tariff.due(day), tariff.due(day, on="cloud")
    local = [*tariff.due(day, on="local_goods"), *tariff.due(day, on="local_services")]
    others = [charge for charge in tariff.charges if charge not in (*goods, *cloud, *local)]
    tables = [
        Table(request, title, [_row(tariff, charge, day) for charge in charges], _CHARGES, prefix=prefix)
        for prefix, title, charges in (
            ("goods-", say("Imported goods"), goods),
            ("cloud-", say("Cloud services billed from abroad"), cloud),
            ("local-", say("Goods and cloud services billed locally"), local),
            ("others-", say("On other dates, or under a special regime"), others),
        )
    ]
    regimes = Table(request, say("Special regimes"), tariff.regimes, _REGIMES, prefix="regimes-")
    if download := next(filter(None, (table.download() for table in (*tables, regimes))), None):
        return download
    context = {
        "countries": [(code, _name(code)) for code in tariffs.current()],
        "tariff": tariff,
        "name": _name(tariff.country),
        "day": day,
        "tables": tables,
        "regimes": regimes,
        "edited": tariff != tariffs.shipped().get(tariff.country),
        "shipped": tariff.country in tariffs.shipped(),
        "may_edit": TAXES.include(request.user),
    }
    return render(request, "catalog/taxes/index.html", context)


@routes.page("taxes/<slug:country>/reset/", "taxes_reset")
def reset(request: HttpRequest, country: str) -> HttpResponse:
    actor, tariff = TAXES.require(request.user), tariff_or_404(country)
    if request.method != "POST":
        shipped = tariffs.shipped().get(tariff.country)
        lost = changes(control_for(Tariff, Layout()), tariff.dump(), shipped.dump() if shipped else {})
        context = {"tariff": tariff, "name": _name(tariff.country), "shipped": shipped, "changes": lost}
        return render(request, "catalog/taxes/reset.html", context)
    try:
        edits.reset(actor, tariff.country)
        messages.success(request, say("Your changes are removed."))
    except BadInput as error:
        messages.error(request, str(error))
    return redirect("catalog:taxes")


def _name(country: str) -> str:
    return country_names().get(country, country)


def _recovered(charge: Charge) -> str:
    if charge.credited:
        return say("Yes")
    return say("With {0}", charge.credited_with) if charge.credited_with else say("No")


def _row(tariff: Tariff, charge: Charge, day: datetime.date) -> dict[str, object]:
    on = charge.starts or (day if charge.in_force(day) else charge.ends) or day
    due = tariff.due(on, (charge.only_with or "",), on=charge.on)
    amount = say("{0} {1}", charge.currency, fixed(charge.amount, 2))
    return {
        "charge": charge,
        "base": joined([BASES[charge.base], *(each.name for each in due if each.id in charge.plus)], " + "),
        "percent": None if charge.rate is None else round(charge.rate * 100, 9),
        "recovered": _recovered(charge),
        "rate": amount if charge.rate is None else number(charge.rate * 100) + "%",
    }
