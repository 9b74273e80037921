"""How a module declares its pages, each with its route. An RFP's own pages have `procurement.web.visits`."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.views.decorators.http import require_http_methods

from tco.problems import BadInput

View = Callable[..., HttpResponse]


class Routes:
    def __init__(self, prefix: str = "") -> None:
        self.prefix, self.patterns = prefix, list[URLPattern]()

    def get(self, route: str, name: str) -> Callable[[View], View]:
        return self._route(route, name, ["GET", "HEAD"])

    def page(self, route: str, name: str) -> Callable[[View], View]:
        """It may be sent too."""
        return self._route(route, name, ["GET", "HEAD", "POST"])

    def post(self, route: str, name: str) -> Callable[[View], View]:
        return self._route(route, name, ["POST"])

    def button(self, route: str, name: str, back: str) -> Callable[[Callable[..., str]], View]:
        """The view acts, and gives what to say at the route `back`, which also shows a refusal."""

        def declared(act: Callable[..., str]) -> View:
            @wraps(act)
            def press(request: HttpRequest, **parts: object) -> HttpResponse:
                try:
                    messages.success(request, act(request, **parts))
                except BadInput as error:
                    messages.error(request, str(error))
                return redirect(back)

            return self.post(route, name)(press)

        return declared

    def _route(self, route: str, name: str, methods: list[str]) -> Callable[[View], View]:
        def declared(view: View) -> View:
            self.patterns.append(path(self.prefix + route, require_http_methods(methods)(view), name=name))
            return view

        return declared
