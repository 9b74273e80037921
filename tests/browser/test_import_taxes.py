from catalog.taxes import tariffs


def test_finance_changes_one_rate_and_the_rest_of_brazil_stays(page, live_server, client, django_user_model):
    client.force_login(django_user_model.objects.create_user("finance", role="finance"))
    cookies = [{"name": name, "value": c.value, "url": live_server.url} for name, c in client.cookies.items()]
    page.context.add_cookies(cookies)
    page.goto(f"{live_server.url}/catalog/taxes/BR/")
    page.get_by_role("link", name="Edit these taxes").click()
    page.get_by_label("Last checked").fill("2026-01-01")
    page.locator("[name='charges.0.rate']").fill("0.2")
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("The import taxes are saved").wait_for()
    saved, shipped = tariffs.current()["BR"], tariffs.shipped()["BR"]
    assert saved.charges[0].rate == 0.2
    assert [charge.model_dump() for charge in saved.charges[1:]] == [
        c.model_dump() for c in shipped.charges[1:]
    ]
