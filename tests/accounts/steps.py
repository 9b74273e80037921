"""What a person and their phone do."""

import base64
import hmac
import re
import time

from django.test import Client

from tests.procurement.building import PASSWORD


def sign_in(name, password=PASSWORD, client=None, **options):
    client = client or Client()
    return client, client.post("/accounts/login/", {"username": name, "password": password}, **options)


def signed_in_as(client):
    user = client.get("/accounts/").wsgi_request.user
    return user.username if user.is_authenticated else None


def app_code(key, steps_ahead=0):
    """RFC 6238, written apart from the product's."""
    step = int(time.time()) // 30 + steps_ahead
    mac = hmac.digest(base64.b32decode(key), step.to_bytes(8), "sha1")
    return f"{int.from_bytes(mac[mac[-1] & 15 :][:4]) % 2**31 % 10**6:06}"


def shown(response, name):
    return re.search(f'id="{name}">([^<]+)<', response.text)[1]


def turn_on_two_step(client):
    key = shown(client.get("/accounts/two-step/"), "key")
    done = client.post("/accounts/two-step/", {"password": PASSWORD, "first_code": app_code(key)})
    return key, done.context["codes"]


def make_token(client, **given):
    form = {"name": "script", "days": 30, "access": "write", "password": PASSWORD} | given
    return shown(client.post("/accounts/tokens/new/", form), "token")


def bearer(token):
    return Client(headers={"Authorization": f"Bearer {token}"})


def by_password(name, password=PASSWORD):
    credentials = base64.b64encode(f"{name}:{password}".encode()).decode()
    return Client().get("/api/v1/rfps/", headers={"Authorization": f"Basic {credentials}"})
