from playwright.sync_api import expect

from tests.procurement.building import client_of, small_rfp


def test_the_reference_loads_under_the_policy_and_makes_a_call(page, live_server):
    rfp, session = small_rfp(), client_of("procurement").cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])
    page.set_default_timeout(90_000)
    page.goto("/api/v1/docs/")
    page.locator("#operations-tag-evaluations").click()
    page.locator("#operations-evaluations-rfps_evaluations_post .opblock-summary-control").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_placeholder("id").fill(str(rfp.pk))
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text(
        "202", timeout=30_000
    )
    assert rfp.evaluations.count() == 1
