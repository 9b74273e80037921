"""From a notification: find why the leader leads, change an assumption, export, sign off."""

import openpyxl
from playwright.sync_api import expect

from tests.award.awarding import WINNER, evaluate, new_rfp, propose
from tests.browser.steps import fill, look, press, sign_in


def test_finance_checks_the_leader_and_signs_off(page, finish_jobs, tmp_path):
    rfp = new_rfp()
    evaluate(rfp)
    proposal = propose(rfp)
    sign_in(page, "finance")
    expect(page.get_by_role("link", name="Sign off the award, or reject it")).to_be_visible()
    look(page, "finance-home")
    page.get_by_role("link", name="Notifications").click()
    press(page, "Open it")

    press(page, "Overview")
    expect(page.locator(".lead")).to_contain_text("bought from Example Systems")
    press(page, "See why, with charts and the PDF")
    press(page, "Costs")
    expect(page.locator("article")).to_contain_text("Hardware or cloud rate")
    page.get_by_text("What the words on this page mean").click()
    expect(page.get_by_text("later ones reduced by the discount rate")).to_be_visible()

    press(page, "Make: Workbook")
    finish_jobs()
    with page.expect_download() as download:
        press(page, "Download: Workbook")
    download.value.save_as(tmp_path / "tco.xlsx")
    assert any(WINNER in name for name in openpyxl.load_workbook(tmp_path / "tco.xlsx", True).sheetnames)

    press(page, "What if")
    fill(page, {"discount_rate": "20%"})
    press(page, "Try it")
    expect(page.locator("#what-if-answer")).to_contain_text("With your changes")

    press(page, "Sign-off")
    page.set_viewport_size({"width": 390, "height": 900})
    cost = page.locator(".blocks td", has_text="USD").first
    expect(cost).to_have_attribute("data-label", "Present cost")
    assert cost.evaluate("cell => cell.getBoundingClientRect().right") <= 390
    press(page, "Approve")
    expect(page.get_by_text("Your decision is recorded.")).to_be_visible()
    assert [(each.role, each.approved) for each in proposal.signoffs.all()] == [("finance", True)]
    page.goto("/")
    expect(page.get_by_role("link", name="Sign off the award, or reject it")).to_have_count(0)
