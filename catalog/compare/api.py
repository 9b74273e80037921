from dataclasses import asdict

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from catalog.compare import products
from catalog.compare.energy import Question, energy


class Comparison(APIView):
    """Products of one level, with figures for the whole product. An unknown figure is null."""

    @extend_schema(
        parameters=[
            OpenApiParameter("level", enum=list(products.LEVELS), default="module"),
            OpenApiParameter("id", many=True, description="Products to compare, in place of a whole level."),
        ],
        responses=OpenApiTypes.OBJECT,
    )
    def get(self, request: Request) -> Response:
        known, query = products.products(), request.query_params
        found = products.chosen(query.getlist("id"), known) or products.at_level(
            query.get("level", "module"), known
        )
        return Response({"results": [asdict(product) for product in found]})


class Energy(APIView):
    """The energy and cost of the chips alone, and of the whole server with PUE."""

    @extend_schema(
        parameters=[
            OpenApiParameter(name, required=field.is_required(), description=Question.about(name).label)
            for name, field in Question.model_fields.items()
        ],
        responses=OpenApiTypes.OBJECT,
    )
    def get(self, request: Request) -> Response:
        question = Question.load({name: text for name, text in request.query_params.items() if text})
        return Response({"currency": question.currency, "results": [asdict(use) for use in energy(question)]})


urlpatterns = [
    path("compare/", Comparison.as_view(), name="api-compare"),
    path("energy/", Energy.as_view(), name="api-energy"),
]
