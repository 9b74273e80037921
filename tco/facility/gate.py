"""The `facility` gate."""

from collections.abc import Iterator, Sequence

from tco.case import Site, System
from tco.case.sites import Retrofit
from tco.checks import Check, Gate
from tco.expression import step
from tco.facility.fit import measures, retrofitted, unit_measures
from tco.facility.footprint import SOURCE, Order, cap_is_evidenced, capped_kw, footprint_of, installation_of
from tco.facility.hosting import Hosting, hosting
from tco.facility.measure import Measure, labels
from tco.facility.ways_out import ways_out
from tco.facility.works import retrofits_for
from tco.fleet import UNSIZED
from tco.situation import Situation
from tco.sized import SizedOption
from tco.wording import number

SUSPECT_KW = 100_000
"""Few sites have 100 MW, and many have 100 kW."""


def facility(sized: SizedOption) -> Gate:
    situation, units = sized.situation, sized.units
    if situation.offer.kind != "purchase":
        return Gate.of([Check.passed("Does not apply: the provider hosts the hardware.")])
    if situation.site is None:
        reason = "The RFP has no site to host this purchase."
        return Gate.of([Check.unknown(reason, "Add a site.", "facilities")])
    footprint, retrofits = footprint_of(situation), retrofits_for(situation, units)
    site, order = retrofitted(situation.site, retrofits), Order(footprint, units or 1)
    found = measures(site, [order]) if units else unit_measures(site, footprint)
    detail = hosting(site, retrofits, footprint, units, found)
    sized.notes.parts["hosting"] = detail
    _add_figures(sized, detail)
    checks = [*_checks(site, found, retrofits), *_gear(situation), *_cap(situation)]
    if units is None:
        checks.append(UNSIZED)
    if any(measure.state == "fail" for measure in found):
        if detail.most_units:
            reason = f"The site can host at most {detail.most_units:,} of the {order.units:,} units."
        else:
            reason = "The site cannot host even one unit."
        fix = " ".join(ways_out(situation, site, order))
        checks.append(Check.failed(reason, fix, "procurement", name="ways_out"))
    return Gate.of(checks)


def _checks(site: Site, found: Sequence[Measure], retrofits: Sequence[Retrofit]) -> Iterator[Check]:
    for measure in found:
        if measure.state in ("fail", "conditional"):
            yield Check(
                state=measure.state,
                reason=measure.reason,
                fix=measure.fix,
                owner="facilities",
                name=measure.name,
            )
    yield from _unknown([measure for measure in found if measure.state == "unknown"])
    yield from _suspect(site)
    for work in retrofits:
        reason = f"The fleet needs this retrofit, whose price and time are counted: {work.name}."
        fix = "Commit to the work before the order is placed."
        yield Check.conditional(reason, fix, "facilities", name="retrofit")
    if passed := "; ".join(dict.fromkeys(measure.label for measure in found if measure.state == "pass")):
        yield Check.passed(f"Within these limits: {passed}.", name="within_limits")


def _unknown(unknown: Sequence[Measure]) -> Iterator[Check]:
    """One finding for each party, rather than one for each of twenty checks."""
    if blank := "; ".join(labels(Site, {name for measure in unknown for name in measure.site_blanks})):
        reason = f"The site does not state: {blank}."
        yield Check.unknown(reason, "Add these to the site.", "facilities", name="site")
    if blank := "; ".join(labels(System, {name for measure in unknown for name in measure.system_blanks})):
        reason, fix = f"The system does not state: {blank}.", "Ask the vendor for its site planning guide."
        yield Check.unknown(reason, fix, "vendor", name="system")


def _suspect(site: Site) -> Iterator[Check]:
    for name in () if site.figures_checked else Site.model_fields:
        if site.about(name).unit == "kW" and (kw := getattr(site, name) or 0) >= SUSPECT_KW:
            reason = f"{site.about(name).label}: {number(kw)} kW looks like watts."
            fix = f"Write {number(kw / 1000)}, or mark the site's unusual figures as checked."
            yield Check.unknown(reason, fix, "facilities", name="watts")


def _gear(situation: Situation) -> Iterator[Check]:
    installation = installation_of(situation)
    if not (installation.gear or installation.no_gear or "network" in situation.offer.not_applicable):
        reason = "The offer lists no network gear, so its power and space are not counted."
        fix = "List the gear under the offer's installation, or state that it needs none."
        yield Check.unknown(reason, fix, "vendor", name="gear")


def _cap(situation: Situation) -> Iterator[Check]:
    cap_w, capped = installation_of(situation).power_cap_w, capped_kw(situation)
    if cap_w is None:
        return
    if capped is not None:
        reason = f"Capped at {number(cap_w)} W an accelerator, a unit counts as {number(float(capped))} kW."
        fix = "Write the cap into the contract, and enforce it on every unit."
        yield Check.conditional(reason, fix, "engineering", name="power_cap")
        return
    if cap_is_evidenced(situation):
        reason = f"The cap of {number(cap_w)} W is not counted, because what it saves is unknown."
        fix = "Give the unit's rated power with and without the cap."
    else:
        reason = f"The cap of {number(cap_w)} W is not counted, because the evidence was not measured at it."
        fix = "Ask for a benchmark run at this cap, and give its power limit with the evidence."
    yield Check.unknown(reason, fix, "vendor", name="power_cap")


def _add_figures(sized: SizedOption, detail: Hosting) -> None:
    fleet = sized.sizing.fleet
    if fleet is None or detail.most_units is None:
        return
    situation, site = sized.situation, detail.site
    key = f"{site.id}.{situation.workload.id}.most_units"
    source = f"The stated limits of site {site.id}. One more unit breaks: {'; '.join(detail.binding)}"
    most = situation.of_offer.found(
        key, "Most units that the site can host", detail.most_units, "units", source, "estimated", held=True
    )
    sized.notes.figures |= {
        "facility_most_units": most,
        "facility_headroom": step("Room for the fleet to grow", most / fleet.units - 1, "share", SOURCE),
    }
