import hashlib

from playwright.sync_api import expect

from tests.browser.steps import look, press, sign_in
from tests.procurement.bidding import draft, in_days, quote


def test_a_vendor_sends_a_sealed_bid_through_its_link(page):
    rfp = draft()
    sign_in(page, "procurement")
    page.goto(f"/rfps/{rfp.pk}/stages/")
    page.get_by_label("Bids due").fill(in_days(7).strftime("%Y-%m-%dT%H:%M"))
    page.get_by_label("Seal the bids until then").check()
    press(page, "Issue the RFP")
    page.get_by_role("link", name="Invite the vendors").click()
    page.get_by_label("Vendor", exact=True).fill("Acme")
    page.get_by_label("Email").fill("bids@acme.example")
    press(page, "Make its link")
    link = page.locator("#new-link").inner_text()

    page.context.clear_cookies()
    page.goto(link)
    page.get_by_label("Files").set_input_files(
        {"name": "acme.csv", "mimeType": "text/csv", "buffer": quote(50)}
    )
    press(page, "Send")
    expect(page.get_by_text(hashlib.sha256(quote(50)).hexdigest())).to_be_visible()
    page.get_by_label("Your question").fill("May Acme ship by road?")
    press(page, "Ask")

    sign_in(page, "procurement")
    page.goto(f"/rfps/{rfp.pk}/bids/")
    expect(page.get_by_role("row", name="Receipt 1")).to_contain_text("Sealed")
    assert "acme.csv" not in page.content()
    page.get_by_label("The question, as every vendor").fill("May we ship by road?")
    page.get_by_label("Your answer").fill("Yes.")
    look(page, "bids")
    press(page, "Answer every vendor")
    page.goto(link)
    expect(page.get_by_text("May we ship by road?")).to_be_visible()
    look(page, "vendor-link")
