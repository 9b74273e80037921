"""What the browser sends back is what the form was opened on, whatever its scripts trim."""

from django.urls import reverse

from procurement.records.freezing import freeze
from quotient import demo
from tests.browser.steps import save, sign_in
from tests.browser.test_every_page import demo_team


def test_saving_each_of_the_demos_records_untouched_changes_nothing(page, finish_jobs):
    rfp = demo.load(demo_team())
    finish_jobs()
    before = freeze(rfp).dump()
    assert before["sourcing"]["residency"] == ["MX"]
    sign_in(page, "procurement")
    addresses = [reverse("procurement:rfp_edit", args=[rfp.pk])]
    for kind, records in (("workload", rfp.workloads), ("site", rfp.sites), ("offer", rfp.offers)):
        addresses += [reverse(f"procurement:{kind}_edit", args=[rfp.pk, each.pk]) for each in records.all()]
    for address in addresses:
        page.goto(address)
        save(page, {}, page.locator(".form-actions button").inner_text())
    rfp.refresh_from_db()
    assert freeze(rfp).dump() == before
