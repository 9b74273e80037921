"""How a subject declares its pages, and what each is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import Manager, Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_http_methods

from core import files
from core.forms.form import RecordForm
from core.models import StoredFile
from core.tables import Table
from procurement.models import Offer, Rfp
from procurement.records import access
from procurement.web.pages import layout_for, rfp_page
from tco.problems import BadInput
from tco.records import Record
from tco.words import say

T = TypeVar("T")
M = TypeVar("M", bound=Model)
View = Callable[..., HttpResponse]
Roles = Sequence[str]
"""With none, any member will do."""
RFP = "rfps/<int:pk>/"
OFFER = f"{RFP}offers/<int:item>/"
_READ = ("GET", "HEAD")

urlpatterns: list[URLPattern] = []
"""Of every module that `procurement.front.urls` imports."""


@dataclass(frozen=True)
class Routes:
    """Pages under one prefix. A view takes a `Visit`, and the address's parts other than `pk` and `item`.

    Under `RFP`, no view runs for an outsider, or for a member who lacks the role.
    """

    prefix: str = ""
    tab: str = ""
    """Of the RFP. Pages with none are drawn outside it."""
    home: str = ""
    """The route that its forms and buttons lead back to, if that is not the tab's."""

    def get(self, route: str, name: str) -> Callable[[View], View]:
        return self._route(route, name, _READ, (), (), {})

    def page(self, route: str, name: str, sends: Roles = (), **given: object) -> Callable[[View], View]:
        """Every member may read it."""
        return self._route(route, name, (*_READ, "POST"), (), sends, given)

    def form(
        self, route: str, name: str, roles: Roles = access.EDITORS, **given: object
    ) -> Callable[[View], View]:
        """Only for those who may send it."""
        return self._route(route, name, (*_READ, "POST"), roles, roles, given)

    def button(
        self, route: str, name: str, roles: Roles = access.EDITORS, refused: View | None = None
    ) -> Callable[[Callable[..., str | HttpResponse]], View]:
        """The view acts, and gives what to say at home, or a response. `refused` draws a refusal's page."""

        def declared(act: Callable[..., str | HttpResponse]) -> View:
            @wraps(act)
            def press(visit: Visit, **parts: object) -> HttpResponse:
                if (answer := visit.attempt(lambda: act(visit, **parts))) is None:
                    return refused(visit) if refused else visit.leave()
                return visit.leave(answer) if isinstance(answer, str) else answer

            return self._route(route, name, ("POST",), roles, roles, {})(press)

        return declared

    def _route(
        self, route: str, name: str, methods: Sequence[str], reads: Roles, sends: Roles, given: dict[str, Any]
    ) -> Callable[[View], View]:
        def declared(view: View) -> View:
            @require_http_methods(methods)
            @wraps(view)
            def answer(request: HttpRequest, pk: int = 0, item: int | None = None, **parts: Any) -> Any:
                visit = Visit(request, self, pk, item)
                if (self.prefix + route).startswith(RFP):
                    visit.rfp = access.rfp_for(visit.actor, pk, *(sends if visit.posting else reads))
                return view(visit, **given, **parts)

            urlpatterns.append(path(self.prefix + route, answer, name=name))
            return view

        return declared


class Visit:
    rfp: Rfp

    def __init__(self, request: HttpRequest, routes: Routes, pk: int, item: int | None) -> None:
        self.request, self.routes, self.pk, self.item = request, routes, pk, item
        self.actor, self.posting = access.actor_of(request), request.method == "POST"

    def row(self, rows: "Manager[M] | QuerySet[M]", pk: int | None = None) -> M:
        """The one that `pk` names, or else the address's `item`."""
        return get_object_or_404(rows, pk=self.item if pk is None else pk)

    @cached_property
    def offer(self) -> Offer:
        return self.row(self.rfp.offers)

    @property
    def back(self) -> str:
        parts = {name: getattr(self, name) for name in ("pk", "item") if f":{name}>" in self.routes.prefix}
        return reverse(f"procurement:{self.routes.home or self.routes.tab}", kwargs=parts)

    def typed(self, name: str) -> str:
        return self.request.POST.get(name, "")

    def page(self, template: str, **context: Any) -> HttpResponse:
        """Or the file of one of its tables, if the address asks for that."""
        for table in context.values():
            if isinstance(table, Table) and (file := table.download()):
                return file
        if not self.routes.tab:
            return render(self.request, f"procurement/{template}", context)
        return rfp_page(self.request, self.rfp, f"procurement/{template}", self.routes.tab, **context)

    def form(self, record: type[Record], data: Any = None, version: int = 0, **layout: Any) -> RecordForm:
        """With the RFP's currency and pickers, and these changes to that `Layout`."""
        laid_out = replace(layout_for(self.rfp), **layout)
        return RecordForm(self.request, record, data, version=version, layout=laid_out)

    def form_page(self, form: RecordForm, heading: str, intro: str = "", **context: Any) -> HttpResponse:
        """Also takes `template`, `submit_label` and `cancel_url`."""
        usual: dict[str, Any] = {"template": "form.html", "cancel_url": self.back}
        return self.page(form=form, heading=heading, intro=intro, **usual | context)

    def attempt(self, action: Callable[[], T], done: str = "") -> T | None:
        """Run what was asked for, and say on the next page how it went."""
        try:
            outcome = action()
        except BadInput as error:
            for problem in error.problems:
                # A form's own name for a field means nothing to its reader.
                told = problem.message if problem.place in self.request.POST else problem
                messages.error(self.request, say("Nothing was changed. {0}", told))
            return None
        if done:
            messages.success(self.request, done)
        return outcome

    def leave(self, done: str = "", to: Any = None) -> HttpResponse:
        """For home, or for `to`: a row or an address."""
        if done:
            messages.success(self.request, done)
        return redirect(to or self.back)

    def turn_back(self, why: str, to: Any = None) -> HttpResponse:
        messages.error(self.request, why)
        return self.leave(to=to)

    def warn(self, text: str) -> None:
        messages.warning(self.request, text)

    def download(self, file: StoredFile | None) -> HttpResponse:
        if file is None:
            raise Http404
        return files.download(file)
