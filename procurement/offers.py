"""Offers and their evidence. Every change is a new revision."""

from typing import Any

from core import audit
from core.forms.form import Stale
from core.models import User
from procurement import access
from procurement.editing import check_version, consistent, locked
from procurement.models import Offer, OfferRevision, Rfp, Workload
from tco import case
from tco.problems import BadInput, Problem


def add_offer(actor: User, rfp: Rfp, data: object) -> Offer:
    with locked(actor, rfp, *access.EDITORS):
        return _store(actor, Offer(rfp=rfp), case.Offer.load(data).dump())


def revise_offer(actor: User, offer: Offer, data: object, version: int | None = None) -> Offer:
    """`version` is the revision that the edit began from. An edit that changes nothing makes none."""
    with locked(actor, offer.rfp, *access.EDITORS):
        offer, spec = _latest(offer), case.Offer.load(data).dump()
        check_version(version, offer.version, offer.spec)
        return offer if spec == offer.spec else _store(actor, offer, spec)


def set_evidence(
    actor: User, offer: Offer, workload: Workload, data: dict[str, Any], version: int | None = None
) -> Offer:
    """Attach an offer's evidence for one workload. Empty `data` takes it off."""
    with locked(actor, offer.rfp, *access.EDITORS):
        offer = _latest(offer)
        evidence = dict(offer.spec.get("evidence", {}))
        if version is not None and version != offer.version:
            # Prices may have been revised meanwhile. Only a change to this evidence is a conflict.
            opened = offer.revisions.filter(number=version).first()
            if not opened or opened.spec.get("evidence", {}).get(workload.key) != evidence.get(workload.key):
                raise Stale(evidence.get(workload.key, {}), offer.version)
        if data:
            evidence[workload.key] = case.EVIDENCE[workload.kind].load(data).dump()
        elif evidence.pop(workload.key, None) is None:
            return offer
        try:
            return revise_offer(actor, offer, offer.spec | {"evidence": evidence})
        except BadInput as error:
            prefix = f"evidence.{workload.key}"
            problems = (Problem(p.place.removeprefix(prefix).lstrip("."), p.message) for p in error.problems)
            raise BadInput.of(problems) from None


def set_withdrawn(actor: User, offer: Offer, withdrawn: bool) -> Offer:
    """A withdrawn offer keeps its history and is left out of evaluations."""
    with locked(actor, offer.rfp, *access.EDITORS):
        offer = _latest(offer)
        if offer.withdrawn != withdrawn:
            with consistent(offer.rfp, "offers", offer.key):
                offer.withdrawn = withdrawn
                offer.save()
            audit.record(actor, "offer.withdrawn" if withdrawn else "offer.restored", offer.rfp.scope, offer)
    return offer


def write_revision(actor: User, offer: Offer, spec: dict[str, Any]) -> None:
    """For a service that has already checked the actor and the whole case."""
    offer.key = spec["id"]
    offer.save()
    offer.current = OfferRevision.objects.create(
        offer=offer, number=offer.version + 1, spec=spec, author=actor
    )
    offer.save()


def _latest(offer: Offer) -> Offer:
    return offer.rfp.offers.get(pk=offer.pk)


def _store(actor: User, offer: Offer, spec: dict[str, Any]) -> Offer:
    rfp, key, before = offer.rfp, spec["id"], offer.spec
    if twin := rfp.offers.filter(key=key).exclude(pk=offer.pk).first():
        which = "a withdrawn offer" if twin.withdrawn else "an offer"
        raise BadInput("id", f"There is already {which} called {key}. Choose another name.")
    with consistent(rfp, "offers", key):
        write_revision(actor, offer, spec)
    audit.record(actor, "offer.revised" if before else "offer.added", rfp.scope, offer, before or None, spec)
    return offer
