from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.views.decorators.http import require_POST

from procurement import evaluations
from procurement.front.asks import service
from procurement.records import access
from procurement.web.pages import attempt
from tco.words import say


@require_POST
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    evaluation, actor = access.evaluation_for(request.user, pk), access.actor_of(request)
    reply = {name: request.POST.get(name) or None for name in service.Reply.model_fields}
    if not attempt(request, lambda: service.answer(actor, evaluation, reply), say("The answer is saved.")):
        return redirect(evaluation.rfp)
    return redirect(
        attempt(request, lambda: evaluations.start_evaluation(actor, evaluation.rfp)) or evaluation.rfp
    )


urlpatterns = [path("evaluations/<int:pk>/answer/", answer, name="answer_ask")]
