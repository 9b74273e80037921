import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.procurement.test_imports import apply, start

STATED = b"Model,Input USD/1K,Cached USD/1K,Output USD/1K\nsmall,0.00015,0.00007,0.0006\nembed,0.00002,,\n"
SILENT = b"Model;Tier;Input;Output\nlarge;Standard;$1.250;$5.000\nlarge;Priority;$2.500;$9.000\n"
WHOSE = {"vendor": "Heron Cloud", "region": {"name": "Central", "country": "MX"}}


@pytest.fixture
def staged(finish_jobs, rfp, lead):
    def staged(content):
        url = start(lead, rfp, {"tokens.csv": content})["Location"]
        finish_jobs()
        (item,) = lead.get(url).json()["items"]
        return item

    return staged


def places(response):
    assert response.status_code == 400
    return [problem["place"] for problem in response.json()["problems"]]


def test_the_chosen_row_becomes_an_api_offer_with_its_source(staged, lead, rfp):
    item = staged(STATED)
    assert places(apply(lead, item, **WHOSE)) == ["model"]
    assert places(apply(lead, item, model="embed", **WHOSE)) == ["model"]
    assert places(apply(lead, item, model="small", per_tokens=1, **WHOSE)) == ["per_tokens"]
    assert apply(lead, item, model="small", **WHOSE).status_code == 200
    offer = rfp.offers.get(key="heron-cloud-small")
    prices = offer.record().endpoint
    assert (prices.input_price, prices.cached_input_price, prices.output_price) == (0.15, 0.07, 0.6)
    assert (offer.record().kind, prices.currency, prices.cached_share) == ("api", "USD", None)
    assert prices.source == "tokens.csv, line 2: small"
    assert offer.documents.get().file.name == "tokens.csv"


def test_the_page_asks_for_what_the_file_leaves_open(staged, lead, rfp):
    item = staged(SILENT)
    assert places(apply(lead, item, model="large", **WHOSE)) == ["model"]
    assert places(apply(lead, item, model="large #2", **WHOSE)) == ["per_tokens", "currency", "decimal_mark"]
    page = f"/rfps/{rfp.pk}/imports/items/{item['id']}/"
    assert "Tier: Priority" in lead.get(page).text
    typed = {"model": "large #2", "vendor": "Heron", "region.name": "Central", "region.country": "MX"}
    answers = {"per_tokens": "1000000", "currency": "USD", "decimal_mark": "."}
    assert lead.post(page, typed | answers).status_code == 302
    prices = rfp.offers.get(key="heron-large").record().endpoint
    assert (prices.input_price, prices.output_price, prices.cached_input_price) == (2.5, 9, None)


def test_token_prices_are_not_added_up_as_a_quote_on_anyones_word(rfp, lead):
    table = SimpleUploadedFile(
        "prices.csv", b"Model,Input USD/1M tokens,Output USD/1M tokens\nSmall,0.1,0.4\n"
    )
    assert "have no total" in lead.post(f"/api/v1/rfps/{rfp.pk}/quotes/", {"file": table}).text
