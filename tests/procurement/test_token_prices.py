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


def imported(staged, lead, rfp, table, model):
    response = apply(lead, staged(table.encode()), model=model, **WHOSE)
    assert response.status_code == 200, response.text
    found = rfp.offers.get(key__startswith="heron-cloud").spec["endpoint"]
    return {key: found[key] for key in found.keys() - {"source", "grade", "currency"}}, response.text


def prices(*amounts, **more):
    names = ("input_price", "output_price", "cached_input_price", "cache_write_price")
    return dict(zip(names, amounts, strict=False)) | more


@pytest.mark.parametrize(
    ("table", "model", "expected"),
    [
        (
            "Model,Input USD/1K,Output USD/1K,Cache read USD/1K,5m cache writes,1h cache writes,Batch input,"
            "Batch output,Minimum monthly spend\n"
            'a,0.003,0.015,0.0003,0.00375,0.006,0.0015,0.009,"USD 5,000"\n',
            "a",
            prices(3, 15, 0.3, 3.75, batch_discount=0.4, minimum_spend=5000),
        ),
        (
            "Model,Input ≤200K USD/1M,Input >200K USD/1M,Output ≤200K USD/1M,Output >200K USD/1M,"
            "Batch discount\n"
            "a,1.25,2.50,10,15,50%\n",
            "a",
            prices(1.25, 10, batch_discount=0.5, context_tiers=[prices(2.5, 15, above_tokens=200_000)]),
        ),
        (
            "Modelo;Contexto;Entrada USD/1M;Salida USD/1M\n"
            "a;hasta 128K tokens;1,5;6\na;más de 128.000 tokens;3,0;9\nb;más de 64K tokens;7;8\n"
            "Descuento por lotes: 25%. Consumo mínimo de USD 2.000 al mes.\n",
            "a #2",
            prices(1.5, 6, batch_discount=0.25, minimum_spend=2000)
            | {"context_tiers": [prices(3, 9, above_tokens=128_000)]},
        ),
    ],
)
def test_the_offer_takes_the_further_terms_that_its_table_states(staged, lead, rfp, table, model, expected):
    assert imported(staged, lead, rfp, table, model)[0] == expected


def test_unclear_terms_are_named_and_left_out(staged, lead, rfp):
    table = (
        "Model,Input USD/1M,Output USD/1M,Cache write,Batch discount,Minimum spend,Input >200K USD/1M\n"
        "a,1.00,5.00,1.25x,up to 50%,USD 60000 a year,2.00\n"
    )
    found, answer = imported(staged, lead, rfp, table, "a")
    assert found == prices(1, 5)
    for label in ("long prompts", "written to the cache", "batch discount", "minimum spend"):
        assert label in answer
