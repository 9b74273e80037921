"""Three quote files and a benchmark folder to a ranking, from an empty database."""

import shutil

from procurement.models import Evaluation
from tests.browser.steps import evaluate, fill, look, press, save, say, sign_in
from tests.procurement.building import real_benchmark

START = {
    "title": "Support assistant",
    "model": "Llama 3.3 70B",
    "accepted_tokens_per_month": "90B",
    "start": "2027-04-01",
    "site": "queretaro",
}
QUOTES = {
    "cotizacion_es.xlsx": {"vendor": "Ejemplo", "exchange_rate": "0.054", "included": ["network"]},
    "proposta_pt.csv": {"vendor": "Exemplo", "exchange_rate": "0.18", "included": ["network", "storage"]},
    "reseller_en.csv": {"included": ["storage"]},
}


def test_three_quotes_and_a_benchmark_folder_to_a_ranking(page, shared, finish_jobs, tmp_path):
    folder = tmp_path / "vendors"
    shutil.copytree(real_benchmark(shared).parent, folder / "benchmarks")
    for name in QUOTES:
        shutil.copy(shared / "samples/quotes" / name, folder)
    sign_in(page, "procurement")
    look(page, "home-empty")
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
    finish_jobs()
    page.reload()
    look(page, "start-found")
    found = page.locator("ol.tasks li")
    found.filter(has_text=say("Inference benchmark")).locator(".button").click()
    page.locator("main").get_by_role("button", name=say("Import"), exact=True).click()
    for name, answers in QUOTES.items():
        found.filter(has_text=name).locator(".button").click()
        fill(page, answers)
        for box in page.locator("[name=not_applicable]:is([value=software], [value=engineering])").all():
            box.check()
        press(page, "Import the quote")
    look(page, "start-offer")
    press(page, "Match benchmarks to offers")
    look(page, "start-match")
    press(page, "Use these benchmarks")
    look(page, "start-ready")
    evaluate(page, finish_jobs)
    look(page, "start-result")
    press(page, "Overview")
    look(page, "start-answer")
    for o in Evaluation.objects.get().result().options:
        print(o.offer, o.rank, o.missing, {k: (g.state, g.reason[:200]) for k, g in o.gates.items()})
    for n in ("workloads/", "sites/1/edit/", "offers/1/edit/"):
        page.goto("/rfps/1/" + n)
        look(page, "x-" + n[:4])
