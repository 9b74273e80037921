from playwright.sync_api import expect

from tests.browser.steps import look, press, sign_in
from tests.export.deciding import flagged_rfp, gate
from tests.screening.lists import NAMES, csl


def test_legal_loads_a_list_and_confirms_a_match(page, finish_jobs):
    rfp = flagged_rfp()
    sign_in(page, "legal")
    desk = page.url
    page.goto("/catalog/screening/")
    content = csl([*NAMES, "Exemple Systems S.A."])
    page.get_by_label("List files").set_input_files(
        {"name": "l.csv", "mimeType": "text/csv", "buffer": content}
    )
    press(page, "Load the list")
    finish_jobs()
    # The page reloads itself when the job ends, which would cut short the next visit.
    expect(page.locator("[data-job]")).to_have_count(0)
    expect(page.get_by_role("heading", name="Latest loads")).to_be_visible()
    look(page, "screening-lists")
    page.goto(desk)
    page.locator("section", has_text="Possible restricted parties").get_by_role("link").click()
    page.get_by_label("Exemple Systems S.A.").check()
    page.get_by_label("Disposition of the ticked matches").select_option("confirmed")
    page.get_by_label("Reasons").fill("Same registry number.")
    press(page, "Record the disposition")
    expect(page.get_by_role("cell", name="Same registry number.")).to_be_visible()
    look(page, "screening-hits")
    assert gate(rfp).state == "fail"
