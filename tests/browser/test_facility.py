from playwright.sync_api import expect

from procurement.records import offers
from tests.browser.steps import evaluate, fill, look, press, save, sign_in
from tests.facility.hall import SERVER, SWITCH
from tests.procurement.building import client_of, person, small_rfp


def test_a_fleet_fails_its_contract_and_a_retrofit_lets_it_in(page, finish_jobs):
    rfp = small_rfp()
    offer = rfp.offers.get()
    terms = {"system": SERVER, "units": 7, "installation": {"gear": [SWITCH | {"name": "<b>Leaf</b>"}]}}
    offers.revise_offer(person("procurement"), offer, offer.spec | terms)
    sign_in(page, "procurement")

    def edit_site():
        page.goto(rfp.get_absolute_url())
        press(page, "Sites")
        page.get_by_role("link", name="Edit").first.click()

    def open_facility():
        page.goto(rfp.get_absolute_url())
        evaluate(page, finish_jobs)
        press(page, "Facility")

    edit_site()
    fill(page, {"power_kw": "100", "rack_kw": "45000", "cooling": ["air"]})
    press(page, "Save")
    expect(page.get_by_role("main")).to_contain_text("If that is in watts, write 45.")
    save(page, {"rack_kw": "45"})
    open_facility()
    expect(page.get_by_role("main")).to_contain_text("102.1 kW against a limit of 100 kW, over by 2.1 kW")
    expect(page.get_by_role("img", name="The fleet in 3 racks")).to_contain_text("<b>Leaf</b>")
    look(page, "facility-fails")

    edit_site()
    page.locator("summary", has_text="Possible retrofits").click()
    page.get_by_role("button", name="Possible retrofits").click()
    work = {"name": "Second transformer", "price": "80000", "weeks": "6", "power_kw": "200"}
    look(page, "facility-form")
    save(page, {f"retrofits.n1.{name}": value for name, value in work.items()})
    open_facility()
    expect(page.get_by_role("table", name="Retrofits")).to_contain_text("80,000")
    look(page, "facility-retrofit")

    address = f"/api/v1/evaluations/{rfp.evaluations.latest('pk').pk}/result/"
    (option,) = client_of("finance").get(address).json()["options"]
    assert option["details"]["Hosting"]["most_units"] == 13  # (200 − 2) ÷ 14.3
    assert client_of("stranger", "finance").get(address).status_code == 404
