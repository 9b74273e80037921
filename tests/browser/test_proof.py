from playwright.sync_api import expect

from procurement.records import offers
from tests.browser.steps import evaluate, look, press, save, sign_in
from tests.engine.test_fabric import collective
from tests.engine.test_proof import SERVERS
from tests.procurement.building import OFFER, person, small_rfp


def test_a_trial_reaches_the_scorecard(page, finish_jobs):
    rfp = small_rfp()
    series = [{"hours": hours, "power_w": 14_000 + hours} for hours in (0, 84, 168)]
    imported = {"fabric": {"tests": [collective()]}, "proof": {"soak": SERVERS | {"series": series}}}
    offer = offers.revise_offer(person("procurement"), rfp.offers.get(), OFFER | imported)
    sign_in(page, "procurement")
    page.goto(offer.get_absolute_url())
    press(page, "Proof of concept")
    press(page, "Frozen software")
    log = {"name": "versions.txt", "mimeType": "text/plain", "buffer": b"driver 580"}
    page.get_by_label("Attach evidence").set_input_files(log)
    look(page, "proof-check")
    save(page, {"outcome": "passed", "by": "Platform team"})
    press(page, "Edit the answers")
    save(page, {"link_gbit_s": "400", "oversubscription": "2"})
    expect(page.get_by_role("link", name="versions.txt")).to_be_visible()
    look(page, "proof")

    page.goto(rfp.get_absolute_url())
    evaluate(page, finish_jobs)
    for section, shown in (("Fabric", "90%"), ("Proof of concept", "One whole server drew 7 kW")):
        press(page, section)
        expect(page.locator("main")).to_contain_text(shown)
        look(page, f"scorecard-{section}")


def test_comparing_and_calculating(page):
    sign_in(page, "viewer")
    page.goto("/catalog/compare/")
    for name in ("NVIDIA B200", "MI355X"):
        page.get_by_label(name).check()
    press(page, "Compare the ticked ones")
    expect(page.get_by_role("region", name="Side by side")).to_contain_text("288")
    look(page, "compare")
    press(page, "Energy")
    page.get_by_label("Hours under load").fill("2,000")
    press(page, "Calculate")
    expect(page.get_by_role("table")).to_contain_text("11,200 kWh")
    look(page, "energy")
