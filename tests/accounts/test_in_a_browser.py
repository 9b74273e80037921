from playwright.sync_api import expect

from tests.accounts.steps import app_code
from tests.browser.steps import fill, look, press, sign_in
from tests.procurement.building import person

CHOSEN = "a long and unusual phrase"


def test_from_invitation_to_single_sign_on_with_a_second_step(page, provider, settings, live_server):
    settings.PUBLIC_URL = live_server.url
    keeper = person("procurement")
    keeper.is_administrator = True
    keeper.save()
    sign_in(page, "procurement")
    press(page, "Users")
    fill(
        page, {"username": "buyer", "name": "<b>Compras</b>", "email": "buyer@example.com", "role": "finance"}
    )
    look(page, "users")
    press(page, "Invite")
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Compras</b>")
    look(page, "user")
    link = page.locator("#link").inner_text()
    press(page, "Sign out")

    page.goto(link)
    fill(page, {"new_password1": CHOSEN, "new_password2": CHOSEN})
    press(page, "Set password")
    look(page, "sign-in")
    press(page, "Use single sign-on")
    press(page, "buyer")
    press(page, "Turn on")
    key = page.locator("#key").inner_text()
    fill(page, {"password": CHOSEN, "first_code": app_code(key)})
    look(page, "two-step")
    press(page, "Turn on")
    recovery = page.locator("li code").first.inner_text()
    press(page, "I have kept them")
    press(page, "New token")
    fill(page, {"name": "Monthly report", "password": CHOSEN, "code": recovery})
    press(page, "Make token")
    press(page, "I have copied it")
    expect(page.get_by_text("Recovery codes left: 9.")).to_be_visible()
    look(page, "account")

    press(page, "Sign out")
    press(page, "Use single sign-on")
    fill(page, {"code": app_code(key, 1)})
    press(page, "Sign in")
    expect(page.get_by_role("link", name="buyer")).to_be_visible()
