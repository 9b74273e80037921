"""A larger capability is a package inside its app, such as `procurement.quotes`.

It may hold `models`, `urls`, `api` and `seeding` modules, which the app gathers as Django gathers apps' own.
"""

import pkgutil
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from django.urls import URLPattern, URLResolver


def modules(app: str, name: str) -> list[ModuleType]:
    packages = [found.name for found in pkgutil.iter_modules(import_module(app).__path__) if found.ispkg]
    paths = (f"{app}.{package}.{name}" for package in packages)
    return [import_module(path) for path in paths if find_spec(path)]


def routes(app: str, name: str) -> list[URLPattern | URLResolver]:
    return [route for module in modules(app, name) for route in module.urlpatterns]
