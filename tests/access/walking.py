"""Requests a route as each kind of visitor."""

from django.db import transaction
from django.test import Client
from django.urls import get_resolver

from tests.procurement.building import client_of

VISITORS = {
    "P": "procurement",
    "F": "finance",
    "L": "legal",
    "V": "viewer",
    "B": "blind",
    "O": "outsider",
    "A": "admin",
}
WRITES = ("post", "put", "patch", "delete")


def routes(patterns=None, prefix=""):
    """Each route, with the methods to try on it."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if hasattr(pattern, "url_patterns"):
            yield from routes(pattern.url_patterns, route)
        elif not route.startswith("^"):
            view = getattr(pattern.callback, "cls", None)
            yield (
                route,
                [name for name in ("get", *WRITES) if hasattr(view, name)] if view else ["get", "post"],
            )


def clients(world):
    found = {letter: client_of(name) for letter, name in VISITORS.items()}
    return found | {"N": Client(headers={"Authorization": f"Bearer {world.token}"}), "S": Client()}


def ask(client, method, url):
    """With an empty body, and nothing kept: not even a sign-out."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        kind = "application/json" if url.startswith("/api/") else "application/x-www-form-urlencoded"
        response = client.generic(
            method.upper(), url, "{}" if "json" in kind and method != "get" else "", kind
        )
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return response


def is_refused(response):
    to_sign_in = response.status_code == 302 and response.url.startswith("/accounts/login/?")
    return to_sign_in or response.status_code in (401, 403, 404, 405)
