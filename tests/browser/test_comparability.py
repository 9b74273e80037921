from playwright.sync_api import expect

from procurement.records import offers, parts
from tests.browser.steps import look, press, save, sign_in
from tests.procurement.building import OFFER, WORKLOAD, person, small_rfp


def test_a_difference_is_accepted_and_a_public_benchmark_used(page):
    rfp, lead = small_rfp(), person("procurement")
    changes = {"model": "Llama 3.3 70B Instruct", "tail_tokens": 12_000}
    parts.update_part(lead, rfp.workloads.get(), WORKLOAD | changes)
    other = offers.add_offer(lead, rfp, OFFER | {"id": "other", "evidence": {}})
    sign_in(page, "procurement")
    page.goto(other.get_absolute_url())
    press(page, "Is the evidence comparable?")
    press(page, "Use this as evidence")
    expect(page.get_by_role("table")).to_contain_text("SemiAnalysis")

    page.goto(rfp.offers.get(key="buy").get_absolute_url())
    press(page, "Is the evidence comparable?")
    look(page, "comparability-open")
    page.get_by_label("Why can this evidence be relied on?").fill("Our fine-tune of the same model.")
    press(page, "Accept this difference")
    expect(page.get_by_role("main")).to_contain_text("Accepted by procurement")
    page.goto("/catalog/benchmarks/")
    look(page, "published")


def test_an_estimate_is_asked_for_on_the_evidence_form(page):
    rfp = small_rfp()
    offer = offers.add_offer(person("procurement"), rfp, OFFER | {"id": "other", "evidence": {}})
    sign_in(page, "procurement")
    page.goto(offer.get_absolute_url())
    press(page, "Attach evidence")
    save(page, {"file": "", "estimate": "True"})
    assert rfp.offers.get(key="other").spec["evidence"] == {"chat": {"estimate": True}}
