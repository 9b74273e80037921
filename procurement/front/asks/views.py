from django.http import HttpResponse

from procurement import evaluations
from procurement.front.asks import service
from procurement.records import access
from procurement.web.visits import Routes, Visit
from tco.words import say


@Routes().button("evaluations/<int:pk>/answer/", "answer_ask")
def answer(visit: Visit) -> HttpResponse:
    evaluation, actor = access.evaluation_for(visit.actor, visit.pk), visit.actor
    reply = {name: visit.typed(name) or None for name in service.Reply.model_fields}
    saved = visit.attempt(lambda: service.answer(actor, evaluation, reply), say("The answer is saved."))
    started = saved and visit.attempt(lambda: evaluations.start_evaluation(actor, evaluation.rfp))
    return visit.leave(to=started or evaluation.rfp)
