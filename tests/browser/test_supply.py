import datetime

from django.utils import timezone
from playwright.sync_api import expect

from procurement.records import offers
from tests.browser.steps import evaluate, fill, look, press, save, sign_in
from tests.procurement.building import person, small_rfp


def gate(page, rfp, finish_jobs, label):
    """Evaluates, and finds a gate's cell in the matrix that heads the RFP."""
    page.goto(rfp.get_absolute_url())
    evaluate(page, finish_jobs)
    page.goto(rfp.get_absolute_url())
    matrix = page.get_by_role("region", name="Offers against gates")
    titles = matrix.locator("thead th").all_inner_texts()
    column = next(at for at, title in enumerate(titles) if title.startswith(label))
    return matrix.locator("tbody td").nth(column - 1)


def edit_offer(page, rfp, values):
    page.goto(rfp.offers.get().get_absolute_url())
    page.get_by_role("link", name="Edit").first.click()
    page.wait_for_load_state()
    page.evaluate("document.querySelectorAll('form details').forEach(folded => folded.open = true)")
    save(page, values, page.locator(".form-actions button").inner_text())


def test_availability_passes_on_stock_and_fails_on_residency(page, finish_jobs):
    rfp = small_rfp()
    sign_in(page, "procurement")
    expect(gate(page, rfp, finish_jobs, "Availability")).to_have_text("Unknown")
    page.get_by_text("The vendors").click()
    expect(page.locator(".questions").get_by_text("A price is not stock.")).to_be_visible()
    look(page, "gate-matrix")

    edit_offer(
        page, rfp, {"supply.status": "in_stock", "supply.observed": "2026-11-20", "supply.units": "40"}
    )
    expect(gate(page, rfp, finish_jobs, "Availability")).to_have_text("Pass")

    press(page, "Edit the terms")
    save(page, {"sourcing.residency": ["BR", "CL"]})
    expect(gate(page, rfp, finish_jobs, "Availability")).to_have_text("Fail")
    expect(page.get_by_title("Data must stay in BR, CL, and hall is in MX.")).to_be_visible()

    press(page, "Edit the terms")
    save(page, {"sourcing.stale_after_days": "90"})
    rfp.refresh_from_db()
    assert rfp.sections["sourcing"] == {"residency": ["BR", "CL"], "stale_after_days": 90}


def test_a_late_delivery_and_an_expired_quote_fail_until_they_are_put_right(page, finish_jobs):
    rfp = small_rfp()
    offer = rfp.offers.get()
    dates = {"delivery": "2027-03-25", "valid_until": "2026-11-30", "installation": {"weeks": 2}}
    offers.revise_offer(person("procurement"), offer, offer.spec | dates)
    sign_in(page, "procurement")
    expect(gate(page, rfp, finish_jobs, "Delivery")).to_have_text("Fail")
    press(page, "Every reason, and what would change it")
    expect(page.get_by_role("main")).to_contain_text("Ask for delivery 7 days sooner")
    expect(page.get_by_role("main")).to_contain_text("The quote expired on 2026-11-30")
    press(page, "Availability and delivery")
    expect(page.get_by_role("table", name="When is it ready?")).to_contain_text("2027-04-08")
    look(page, "supply")

    edit_offer(page, rfp, {"delivery": "2027-02-01", "valid_until": "2027-01-31"})
    expect(gate(page, rfp, finish_jobs, "Validity")).to_have_text("Pass")
    expect(page.get_by_title("Ready on 2027-02-15")).to_have_text("Pass")


def test_a_report_colours_the_map_with_no_outside_request(page, live_server):
    sign_in(page, "procurement")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/catalog/availability/")
    expect(page.get_by_role("link", name="Mexico: Only a list price, or a stale report")).to_be_visible()
    press(page, "Report availability")
    report = {"provider": "Azure", "system": "Standard_ND96isr_H200_v5", "accelerator": "h200-sxm"}
    report |= {"region": "mexicocentral", "status": "in_stock", "units": "12", "source": "<b>Letter</b>"}
    fill(page, report | {"observed": str(timezone.localdate() + datetime.timedelta(days=9))})
    press(page, "Save")
    expect(page.get_by_role("main")).to_contain_text("Is in the future.")
    look(page, "availability-form")
    save(page, {"observed": str(timezone.localdate())})
    look(page, "availability")
    page.get_by_role("link", name="Mexico: In stock").click()
    matrix = page.get_by_role("region", name="Systems by region")
    expect(matrix).to_contain_text("Units: 12")
    expect(matrix).not_to_contain_text("Brazil")
    press(page, "All reports")
    expect(page.get_by_role("main")).to_contain_text("<b>Letter</b>")
    assert all(url.startswith(live_server.url) for url in requested)
