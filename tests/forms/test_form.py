"""The form engine, on a schema that no page uses: fields added later must work just as these do."""

import datetime
import re
from decimal import Decimal
from typing import Annotated, Literal

import pytest
from django.core.exceptions import BadRequest
from django.template.loader import render_to_string
from django.test import RequestFactory
from lxml import html
from pydantic import Field

from core.forms.changes import merged
from core.forms.form import RecordForm
from tco.case.endpoint import Endpoint
from tco.records import About, Entered, LongText, Share
from tests.forms.filling import errors_in, values_in


class Tier(Entered):
    up_to: Annotated[int, About("Up to")]
    price: Annotated[Decimal, About("Price")]
    cell: Annotated[str | None, About("Cell", hidden=True)] = None


class Loan(Entered):
    kind: Literal["loan"]
    rate: Annotated[Share, About("Rate", "share")]


class Lease(Entered):
    kind: Literal["lease"]
    tiers: tuple[Tier, ...] = ()


class Answer(Entered):
    met: bool | None = None
    tiers: tuple[Tier, ...] = ()


class Bid(Entered):
    name: str
    notes: LongText | None = None
    day: datetime.date | None = None
    phases: Literal[1, 3] | None = None
    firm: bool = True
    busy: Annotated[Share, About("Busy", "share")] = 0.9
    cooling: tuple[Literal["air", "liquid"], ...] | None = None
    packages: tuple[str, ...] = ()
    profile: tuple[float, ...] = ()
    first: Annotated[Tier | None, About("First tier", advanced=True)] = None
    tiers: Annotated[tuple[Tier, ...], About("Tiers")] = ()
    weights: dict[str, float] = {}
    answers: dict[str, Answer] = {}
    funding: Annotated[Loan | Lease, Field(discriminator="kind")] | None = None
    limit: float | Literal["none"] | None = None
    pair: tuple[str, int] | None = None
    secret: Annotated[str | None, About("Secret", hidden=True)] = None


FULL = {
    "name": "<b>A & B</b>",
    "notes": "two\nlines",
    "day": "2027-01-31",
    "phases": 3,
    "firm": False,
    "busy": 0.985,
    "cooling": [],
    "packages": ["torch>=2,<3", "vllm"],
    "profile": [0.5, 1e-7],
    "first": {"up_to": 1, "price": "2.600"},
    "tiers": [{"up_to": 10, "price": "1.50", "cell": "A1"}, {"up_to": 20, "price": "1.25", "cell": "A2"}],
    "weights": {"a.b": 2.5},
    "answers": {"soc2": {"met": False, "tiers": [{"up_to": 5, "price": "9"}]}},
    "funding": {"kind": "lease", "tiers": [{"up_to": 7, "price": "3"}]},
    "limit": "none",
    "pair": ["x", 1],
    "secret": "kept",
}


def drawn(form):
    return render_to_string("forms/form.html", {"form": form, "csrf_token": "x"})


def opened(data=None):
    return drawn(RecordForm(RequestFactory().get("/"), Bid, data))


def sent(page, typed=None):
    """What was saved, and the page that comes back."""
    form = RecordForm(RequestFactory().post("/", values_in(page) | (typed or {})), Bid)
    return form.submit(lambda data, _: Bid.load(data).dump()), drawn(form)


def test_a_form_sent_as_it_came_changes_nothing():
    assert sent(opened(FULL))[0] == FULL


def test_blanks_stay_unset_and_defaults_are_only_placeholders():
    page = opened()
    assert html.fromstring(page).get_element_by_id("field-busy").get("placeholder") == "Assumed: 90%"
    assert sent(page, {"name": "A"})[0] == {"name": "A"}


def test_every_kind_of_field_can_be_typed():
    typed = {
        "name": "A",
        "phases": "3",
        "firm": "False",
        "busy": "98%",
        "cooling": ["air", "liquid"],
        "profile": "1k\r\n\r\n2.5",
        "weights:row": "n1",
        "weights.n1:key": "price",
        "weights.n1": "90B",
        "funding.kind": "loan",
        "funding:loan.rate": "8%",
        "limit": "1,500",
    }
    assert sent(opened(), typed)[0] == {
        "name": "A",
        "phases": 3,
        "firm": False,
        "busy": 0.98,
        "cooling": ["air", "liquid"],
        "profile": [1000, 2.5],
        "weights": {"price": 9e10},
        "funding": {"kind": "loan", "rate": 0.08},
        "limit": 1500,
    }


def test_rows_are_added_at_any_depth_without_saving():
    saved, page = sent(opened({"name": "A"}), {"_add": "answers"})
    assert saved is None
    _, page = sent(page, {"answers.n1:key": "iso", "_add": "answers.n1.tiers"})
    saved, _ = sent(page, {"answers.n1.tiers.n1.up_to": "4", "answers.n1.tiers.n1.price": "1,000.50"})
    assert saved["answers"] == {"iso": {"tiers": [{"up_to": 4, "price": "1000.50"}]}}


def test_hidden_fields_follow_their_row_and_ignore_what_is_sent():
    _, page = sent(opened(FULL), {"_remove": "tiers.0"})
    saved, _ = sent(page, {"secret": "changed", "tiers.1.cell": "Z9"})
    assert (saved["tiers"], saved["secret"]) == ([{"up_to": 20, "price": "1.25", "cell": "A2"}], "kept")


def test_errors_land_on_their_inputs_and_the_summary_links_to_them():
    typed = {
        "busy": "98",
        "tiers:row": ["n1", "n2"],
        "tiers.n2.price": "2,5",
        "first.up_to": "1.5",
        "first.price": "1",
        "funding.kind": "loan",
    }
    saved, page = sent(opened(), typed)
    errors, tree = errors_in(page), html.fromstring(page)
    assert saved is None
    assert set(errors) == {
        "name",
        "busy",
        "tiers.n2.up_to",
        "tiers.n2.price",
        "first.up_to",
        "funding:loan.rate",
    }
    assert errors["busy"] == "Must be from 0 to 1. For 98%, write 0.98."
    links = tree.xpath("//*[contains(@class, 'error-summary')]//a/@href")
    assert {tree.get_element_by_id(link[1:]).get("name") for link in links} == set(errors)
    assert values_in(page)["tiers.n2.price"] == ["2,5"]
    assert tree.xpath("//details[@open]//*[@name='first.up_to']")


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        ({"weights.n1:key": "a.b", "weights.n1": "1"}, "weights.n1:key"),
        ({"weights.n1": "1"}, "weights.n1:key"),
        ({"weights.n1:key": "b"}, "weights.n1"),
    ],
)
def test_a_half_filled_or_repeated_entry_is_never_dropped(typed, place):
    saved, page = sent(opened(FULL), {"weights:row": ["0", "n1"], **typed})
    assert (saved, list(errors_in(page))) == (None, [place])


def test_a_damaged_form_is_refused():
    with pytest.raises(BadRequest):
        sent(opened(FULL), {"_opened": "cut off"})


A, B, C = ({"item": name, "price": 1} for name in "abc")


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ([A | {"price": 2}, B], [A, B | {"price": 3}], [A | {"price": 2}, B | {"price": 3}]),
        ([A | {"price": 2}, B], [A | {"price": 3}, B], [A | {"price": 2}, B]),
        ([B], [A, B, C], [B, C]),
        ([A, B | {"price": 2}], [B], [B | {"price": 2}]),
        ([B, C], [A, B | {"price": 3}], [C, B | {"price": 3}]),
    ],
)
def test_two_edits_of_one_list_combine(mine, theirs, expected):
    assert merged([A, B], mine, theirs) == expected


def test_a_price_in_a_nested_record_shows_the_currency_of_the_record_around_it():
    form = RecordForm(RequestFactory().get("/"), Endpoint, {"currency": "BRL"})
    assert re.search(r"Price a month[^/]*BRL", str(drawn(form)))
