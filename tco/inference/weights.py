"""Whether an API may serve a workload that runs the buyer's own weights."""

from tco.case import InferenceWorkload, TrainingWorkload
from tco.checks import Check
from tco.inference.selection import family_key
from tco.situation import Situation
from tco.words import say


def hosted_weights(situation: Situation) -> Check | None:
    """None where the workload needs no weights of the buyer's."""
    workload, endpoint = situation.workload, situation.offer.endpoint
    if not isinstance(workload, InferenceWorkload) or endpoint is None or workload.own_weights is False:
        return None
    if not (workload.own_weights or _is_trained_here(situation, workload)):
        return None
    if endpoint.hosts_own_weights:
        return Check.passed(say("The vendor says that it hosts your own weights."))
    needed = say("The workload runs your own weights.")
    fix = say("Ask whether the vendor hosts them, and at what prices.")
    if not workload.own_weights:
        needed = say("You also train this model, so the workload is taken to run your own weights.")
        fix += " " + say("If it runs the public model, say so in the workload.")
    said = say("The vendor does not host them.")
    if endpoint.hosts_own_weights is None:
        said = say("The vendor has not said that it hosts them.")
    return Check.failed(needed + " " + said, fix, "vendor")


def _is_trained_here(situation: Situation, workload: InferenceWorkload) -> bool:
    trained = (each.model for each in situation.case.workloads if isinstance(each, TrainingWorkload))
    # A training workload is often named as the model and what is done to it.
    return any(family_key(workload.model) in family_key(model) for model in trained)
