"""Three quote files and a benchmark folder to a ranking, from an empty database."""

import datetime
import shutil

import pytest
from django.conf import settings
from django.utils import timezone
from playwright.sync_api import expect

from procurement.models import Evaluation
from tests.browser import steps
from tests.browser.steps import await_job, evaluate, fill, look, press, save, say, sign_in
from tests.independent import cases
from tests.procurement.building import real_benchmark

START = {
    "title": "Support assistant",
    "model": "Llama 3.3 70B",
    "accepted_tokens_per_month": "90B",
    "start": "2027-04-01",
    "site": "queretaro",
}
QUOTES = {
    "cotizacion_es.xlsx": {
        "vendor": "Ejemplo",
        "exchange_rate": "0.054",
        "included": ["network"],
        "incoterm": "DDP",
    },
    "proposta_pt.csv": {
        "vendor": "Exemplo",
        "exchange_rate": "0.18",
        "included": ["network", "storage"],
        "incoterm": "DDP",
    },
    "reseller_en.csv": {},
}


@pytest.mark.parametrize(("language", "mark"), [("en", "."), ("pt-br", ",")])
def test_three_quotes_and_a_benchmark_folder_to_a_ranking(
    language, mark, page, shared, finish_jobs, tmp_path, monkeypatch
):
    monkeypatch.setattr(steps, "LANGUAGE", language)
    page.context.add_cookies(
        [{"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "domain": "localhost", "path": "/"}]
    )
    # The quotes are valid until early 2027.
    monkeypatch.setattr(timezone, "localdate", lambda *_: datetime.date(2026, 12, 25))
    folder = tmp_path / "vendors"
    (folder / "benchmarks").mkdir(parents=True)
    for name in ("agg_70b_1k1k.json", "agg_dsr1_1k1k.json"):
        shutil.copy(real_benchmark(shared).with_name(name), folder / "benchmarks")
    for name in QUOTES:
        shutil.copy(cases.QUOTES / name, folder)
    sign_in(page, "procurement")
    press(page, "Start your first comparison")
    look(page, "start-choose")
    press(page, "Chat assistant")
    look(page, "start-form")
    save(page, START, "Create the RFP")
    look(page, "start-steps")

    press(page, "Add the quotes and benchmarks")
    page.get_by_label(say("Or a folder")).set_input_files(folder)
    press(page, "Read")
    page.wait_for_url("**/imports/*/")
    await_job(page, finish_jobs)
    found = page.locator("ol.tasks li")
    found.filter(has_text=say("Inference benchmark")).locator(".button").click()
    page.get_by_label(say("Is it your own test, or a public one?")).select_option(index=1)
    page.locator("main").get_by_role("button", name=say("Import"), exact=True).click()
    for name, answers in QUOTES.items():
        found.filter(has_text=name).locator(".button").click()
        fill(page, {k: v.replace(".", mark) if k == "exchange_rate" else v for k, v in answers.items()})
        if answers:
            for box in page.locator("[name=not_applicable]:is([value=software], [value=engineering])").all():
                box.check()
        press(page, "Import the quote")

    press(page, "Price what the quotes leave out")
    look(page, "start-gaps")
    save(page, {"storage.once": "220k", "software.free": "not_needed", "engineering.free": "included"})
    press(page, "Match benchmarks to offers")
    look(page, "start-match")
    press(page, "Use these benchmarks")
    evaluate(page, finish_jobs)
    press(page, "Overview")
    look(page, "start-answer")

    options = {option.vendor: option for option in Evaluation.objects.get().result().options}
    assert sorted(option.rank for option in options.values()) == [1, 2, 3]
    assert {option.gates["facility"].state for option in options.values()} == {"unknown"}
    reseller = options["Example Systems"]
    costs = reseller.summary()["present_cost_by_category"]
    assert costs["hardware"] == pytest.approx(reseller.value("units") * 410_000 * (1 - 85_000 / 3_573_200))
    assert costs["storage"] == pytest.approx(220_000)
    assert Evaluation.objects.get().case().rfp.fx["BRL"].rate == 0.18
    leader = next(option for option in options.values() if option.rank == 1)
    expect(page.locator("main .card").first.locator(".lead")).to_contain_text(leader.vendor)
    page.locator(".gate-matrix .term").nth(6).click()
    expect(page.get_by_text(say("Can your site power, cool and hold it?"))).to_be_visible()
