from playwright.sync_api import expect

from tests.browser.steps import look, sign_in
from tests.procurement.building import person, small_rfp


def test_from_a_template_to_an_agreed_score(page):
    rfp, _ = small_rfp(), person("engineer", "viewer")
    sign_in(page, "procurement")
    page.goto(f"/rfps/{rfp.pk}/scoring/")
    page.get_by_role("link", name="Inference").click()
    page.get_by_label("Cost that earns 100 points").fill("1")
    page.get_by_label("Cost that earns 0 points").fill("9")
    page.locator("[name='items.0.weight']").fill("50")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("The weights add up to 105.").first).to_be_visible()
    look(page, "criteria")
    page.locator("[name='items.0.weight']").fill("45")
    page.get_by_role("button", name="Save").click()
    page.get_by_label("Person").select_option("engineer")
    page.get_by_label("Prices").select_option("hidden")
    page.get_by_role("button", name="Add the evaluator").click()
    page.get_by_role("link", name="Read the brief").click()
    page.get_by_role("button", name="Release for scoring").click()

    sign_in(page, "engineer")
    page.get_by_role("link", name="Score sheets").click()
    page.get_by_role("link", name="Assistant").click()
    page.get_by_role("button", name="Declare").click()
    look(page, "score-sheet")
    page.get_by_role("link", name="buy from Example Systems").click()
    page.get_by_label("Points for Supplier risk").fill("70")
    page.get_by_role("button", name="Send your scores").click()
    expect(page.get_by_text("Reason for Supplier risk: Required.")).to_be_visible()
    look(page, "score-offer")
    page.get_by_label("Reason for Supplier risk").fill("Two references.")
    page.get_by_role("button", name="Send your scores").click()

    sign_in(page, "procurement")
    page.goto(f"/rfps/{rfp.pk}/scoring/")
    page.get_by_role("button", name="Show the scores").click()
    page.get_by_role("link", name="Supplier risk").click()
    expect(page.get_by_role("row", name="engineer 70 Two references.")).to_be_visible()
    page.get_by_label("Points").fill("75")
    page.get_by_label("Reason").fill("A third reference came in.")
    page.get_by_role("button", name="Record the agreed score").click()
    expect(page.get_by_text("agreed: 75")).to_be_visible()
    look(page, "scoring")
