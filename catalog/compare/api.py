from dataclasses import asdict

from drf_spectacular.utils import OpenApiParameter

from catalog.compare import products
from catalog.compare.energy import Question, Use, energy
from core.api.endpoint import Endpoint, Json
from core.api.shapes import describe, results

_LEVEL = [
    OpenApiParameter("level", enum=list(products.LEVELS), default="module"),
    OpenApiParameter("id", many=True, description="Products to compare, in place of a whole level."),
]
_QUESTION = [
    OpenApiParameter(name, required=field.is_required(), description=Question.about(name).label)
    for name, field in Question.model_fields.items()
]


class Comparison(Endpoint, at="compare/", name="api-compare"):
    """Products of one level, with figures for the whole product. An unknown figure is null."""

    @describe(results("Products", products.Product), parameters=_LEVEL)
    def get(self) -> Json:
        known, query = products.products(), self.request.query_params
        found = products.chosen(query.getlist("id"), known)
        found = found or products.at_level(query.get("level", "module"), known)
        return {"results": [asdict(product) for product in found]}


class Energy(Endpoint, at="energy/", name="api-energy"):
    """The energy and cost of the chips alone, and of the whole server with PUE."""

    @describe(results("EnergyUses", Use, currency=str), parameters=_QUESTION)
    def get(self) -> Json:
        question = Question.load({name: text for name, text in self.request.query_params.items() if text})
        return {"currency": question.currency, "results": [asdict(use) for use in energy(question)]}
