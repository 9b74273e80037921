from dataclasses import asdict

from core.api.endpoint import Json
from core.api.shapes import describe, list_of, results, shape
from procurement.intake.presets import library, matching, service
from procurement.intake.presets.gaps import Gaps, fill_gaps
from procurement.intake.presets.questions import Copying, Matching, ServingStart, TrainingStart
from procurement.records.access import EDITORS
from procurement.web.api import OFFER, RFP, Endpoint
from procurement.web.shown import RfpEndpoint, RfpShown
from tco.case.lot import Period

Assumed = shape("PresetValue", path=str, value=float, source=str, between=list[float] | None)
Presets = results(
    "Presets",
    shape("Preset", id=str, section=str, title=str, assumptions=list_of(Assumed), daily_profile=list[Period]),
)
Pairing = shape(
    "BenchmarkMatch",
    workload=str,
    offer=str,
    precision=str | None,
    files=list[str],
    unclaimed=list[str],
    public=str | None,
)
Revised = shape("RevisedOffer", offer=str, version=int)


class PresetList(Endpoint, at="presets/", name="presets"):
    @describe(Presets)
    def get(self) -> Json:
        """Typical workloads and sites, with the source of each value."""
        rows = [
            {"id": key, "section": section, "title": preset.title}
            | {"assumptions": [asdict(each) for each in preset.assumptions]}
            | {"daily_profile": preset.spec().get("usage", {}).get("daily_profile", [])}
            for section, presets in library.BY_SECTION.items()
            for key, preset in presets.items()
        ]
        return {"results": rows}


class Start(RfpEndpoint, at="rfps/start/", name="rfp_start"):
    @describe(RfpShown, 201, takes=ServingStart | TrainingStart)
    def post(self) -> Json:
        """A new RFP with its workload and its site. `work` and `site` name presets."""
        return self.show(service.start_rfp(self.actor, self.body()))


class Copy(RfpEndpoint, at=f"{RFP}copy/", name="rfp_copy"):
    @describe(RfpShown, 201, takes=Copying)
    def post(self, pk: int) -> Json:
        """A draft with this RFP's terms, workloads and sites, and its offers if asked."""
        return self.show(service.copy_rfp(self.actor, self.rfp(*EDITORS), self.body()))


class Matches(Endpoint, at=f"{RFP}matches/", name="matches"):
    @describe(results("BenchmarkMatches", Pairing))
    def get(self, pk: int) -> Json:
        """The benchmark files that suit each offer that has no evidence yet."""
        rows = [
            {"workload": each.workload.key, "precision": each.precision}
            | {"offer": match.offer.key, "files": match.files, "unclaimed": match.unclaimed}
            | {"public": match.public and match.public.id}
            for each in matching.proposals(self.rfp(*EDITORS))
            for match in each.matches
        ]
        return {"results": rows}

    @describe(results("MatchedOffers", Revised), takes=Matching)
    def post(self, pk: int) -> Json:
        """Attach them as evidence for one workload."""
        matched = matching.attach(self.actor, self.rfp(*EDITORS), self.body())
        return {"results": [{"offer": offer.key, "version": offer.version} for offer in matched]}


class OfferGaps(Endpoint, at=f"{OFFER}gaps/", name="offer_gaps"):
    @describe(Revised, takes=Gaps)
    def post(self, pk: int, key: str) -> Json:
        """Estimate the costs that an offer leaves out, or say why they are nothing."""
        offer = fill_gaps(self.actor, self.offer(*EDITORS), self.body())
        return {"offer": offer.key, "version": offer.version}
