"""Both pages keep their question in the address, so that an answer can be shared."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from catalog import current
from catalog.compare import products
from catalog.compare.energy import Question, energy
from catalog.compare.products import FIGURES, LEVELS, STATUSES, Amount, Product
from catalog.figures import Figure
from core.forms.form import RecordForm
from core.forms.schema import Layout
from core.languages import decimal_mark
from core.routes import Routes
from tco.numbers import number
from tco.problems import BadInput
from tco.words import say

routes = Routes()
EXAMPLE = "system=dgx-h100&units=1&hours=1000&price=0.15&currency=USD&pue=1.4"


@routes.get("compare/", "compare")
def compare(request: HttpRequest) -> HttpResponse:
    known, ids = products.products(), request.GET.getlist("id")
    level, picked, problems = request.GET.get("level", "module"), [], []
    try:
        picked = products.chosen(ids, known)
        level = picked[0].level if picked else level
        products.at_level(level, known)
    except BadInput as error:
        level, problems = level if level in LEVELS else "module", list(error.problems)
    listed = products.at_level(level, known)
    groups = [
        (
            status,
            [
                (product, [_figure(name, product.figures[name]) for name in FIGURES])
                for product in listed
                if product.status == key
            ],
        )
        for key, status in STATUSES.items()
    ]
    context = {
        "levels": [(key, label) for key, (label, _) in LEVELS.items() if products.at_level(key, known)],
        "level": level,
        "about": LEVELS[level],
        "columns": FIGURES.values(),
        "groups": [group for group in groups if group[1]],
        "ids": ids,
        "picked": [(product, STATUSES[product.status]) for product in picked],
        "rows": [(about, _against_first(picked, name)) for name, about in FIGURES.items()],
        "problems": problems,
    }
    return render(request, "catalog/compare.html", context, status=400 if problems else 200)


def _figure(name: str, amount: Amount) -> Figure:
    text = "" if amount.value is None else number(amount.value, 10)
    return Figure(FIGURES[name].label, FIGURES[name].unit, text, amount.not_applicable, amount.unconfirmed)


def _against_first(picked: list[Product], name: str) -> list[tuple[Figure, float | None]]:
    amounts = [product.figures[name] for product in picked]
    first = amounts[0].value if amounts else None
    return [
        (_figure(name, amount), amount.value / first if position and first and amount.value else None)
        for position, amount in enumerate(amounts)
    ]


@routes.get("energy/", "energy")
def calculator(request: HttpRequest) -> HttpResponse:
    systems = [("", say("None: I give the figures")), *((each.id, each.name) for each in current.systems())]
    example = QueryDict(EXAMPLE.replace(".", decimal_mark()))
    form = RecordForm(
        request, Question, layout=Layout(choices={"system": systems}), sent=request.GET or example
    )
    question, uses = form.submit(lambda data, _: (asked := Question.load(data), energy(asked))) or (None, [])
    kwh = {use.id: use.kwh for use in uses if use.kwh}
    ratio = kwh["site"] / kwh["chips"] if {"site", "chips"} <= kwh.keys() else None
    context = {"form": form, "question": question, "uses": uses, "ratio": ratio}
    return render(request, "catalog/energy.html", context, status=200 if question else 400)
