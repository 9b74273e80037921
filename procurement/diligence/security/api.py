"""Requirements and answers. Evidence is uploaded as an offer's document, and cited by name and hash."""

from core.api.endpoint import Json
from core.api.shapes import Meta, Open, describe, results, shape
from procurement.diligence.security import service
from procurement.models import Offer, Rfp
from procurement.records.access import EDITORS
from procurement.web.api import OFFER, RFP, Endpoint
from tco.case.security import Answer, Requirement
from tco.gates.security import assurance

Listed = results("Requirements", Requirement, meta=Meta)
Answered = shape("Answers", Open, answers=dict[str, Answer], meta=Meta)


class _Requirements(Endpoint):
    def tag(self) -> int:
        return self.rfp().version

    def show(self, rfp: Rfp) -> Json:
        meta = {"version": rfp.version, "url": self.url("requirements", rfp.pk)}
        return {"results": rfp.terms.get("requirements", []), "meta": meta}


class Requirements(_Requirements, at=f"{RFP}requirements/", name="requirements"):
    @describe(Listed)
    def get(self, pk: int) -> Json:
        return self.show(self.rfp())

    @describe(Listed, 201, takes=Requirement)
    def post(self, pk: int) -> Json:
        return self.show(service.save_requirement(self.actor, self.rfp(*EDITORS), self.body()))


class StandardSet(_Requirements, at=f"{RFP}standard-requirements/", name="requirements_standard"):
    @describe(Listed)
    def post(self, pk: int) -> Json:
        return self.show(service.add_standard_set(self.actor, self.rfp(*EDITORS)))


class RequirementDetail(_Requirements, at=f"{RFP}requirements/<str:name>/", name="requirement"):
    @describe(Listed, takes=Requirement)
    def put(self, pk: int, name: str) -> Json:
        rfp = self.rfp(*EDITORS)
        data, version = self.edit(service.requirement_or_404(rfp, name).dump(), rfp.version)
        return self.show(service.save_requirement(self.actor, rfp, data, name, version))

    patch = put

    @describe()
    def delete(self, pk: int, name: str) -> None:
        service.remove_requirement(self.actor, self.rfp(*EDITORS), name)


class _Answers(Endpoint):
    def tag(self) -> int:
        return self.offer().version

    def show(self, offer: Offer) -> Json:
        found = assurance(list(service.requirements_of(offer.rfp).values()), offer.record())
        meta = {"version": offer.version, "url": self.url("offer_answers", offer.rfp_id, offer.key)}
        return {"answers": offer.spec.get("answers", {}), **found.dump(), "meta": meta}


class Answers(_Answers, at=f"{OFFER}answers/", name="offer_answers"):
    @describe(Answered)
    def get(self, pk: int, key: str) -> Json:
        return self.show(self.offer())


class AnswerDetail(_Answers, at=f"{OFFER}answers/<str:name>/", name="offer_answer"):
    compared = ("delete",)  # an edit is refused only if this same answer has changed

    @describe(Answered, takes=Answer)
    def put(self, pk: int, key: str, name: str) -> Json:
        offer = self.offer(*EDITORS)
        data, version = self.edit(offer.spec.get("answers", {}).get(name, {}), offer.version)
        return self.show(service.set_answer(self.actor, offer, name, data, version=version))

    patch = put

    @describe()
    def delete(self, pk: int, key: str, name: str) -> None:
        service.set_answer(self.actor, self.offer(*EDITORS), name, {})
