"""Who set off the work in hand, so that they can be told if a later part of it fails."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.http import HttpRequest, HttpResponse

from core.models import User

_person = ContextVar[Callable[[], object]]("person", default=lambda: None)


def person() -> User | None:
    found = _person.get()()
    return found if isinstance(found, User) else None


@contextmanager
def caused_by(who: Callable[[], object]) -> Iterator[None]:
    """`who` is asked late, since the API learns its user only inside the view."""
    before = _person.set(who)
    try:
        yield
    finally:
        _person.reset(before)


def middleware(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def caused(request: HttpRequest) -> HttpResponse:
        with caused_by(lambda: request.user):
            return respond(request)

    return caused
