"""Two people at once, on two connections. The second acts between each two queries of the first in turn."""

import itertools
from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection
from django.http import Http404

from catalog.availability import edits as stock
from catalog.export import edits as rules
from catalog.export.models import current_pack
from core.forms.form import Stale
from core.models import AuditEvent
from procurement.legal.export import service as legal
from procurement.models import Offer, Site
from procurement.models.export import Paper
from procurement.records import offers, parts
from procurement.records.offers import set_section
from tco.problems import BadInput
from tests.export.deciding import GRANTED, add_paper, add_rule, rule
from tests.procurement.building import OFFER, SITE, client_of, person, small_rfp

STOCK = {"provider": "Sample", "system": "b200", "accelerator": "b200", "country": "MX", "status": "in_stock"}
# Tests that run in parallel share the server, and their locks say nothing about this race.
WAITING_FOR_US = "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="needs row locks"),
]


def succeeds(act):
    """Any other exception would be a server error, and fails the test."""
    try:
        act()
    except (Stale, BadInput, Http404):
        return False
    return True


def race(first, second, queries):
    """Whether each succeeded, and whether the first had by then locked the second out, or ended."""
    asked, running, locked_out = itertools.count(), [], []

    def elsewhere():
        try:
            return succeeds(second)
        finally:
            connection.close()

    def interrupt(execute, *query):
        if next(asked) == queries:
            running.append(pool.submit(elsewhere))
            while not locked_out and not wait(running, timeout=0.01).done:
                locked_out.extend(connection.connection.execute(WAITING_FOR_US))
        return execute(*query)

    with ThreadPoolExecutor(1) as pool:
        with connection.execute_wrapper(interrupt):
            won = succeeds(first)
        other = running[0] if running else pool.submit(elsewhere)
        return (won, other.result()), bool(locked_out or not running)


def races(prepare):
    """`prepare(n)` gives the two acts of a race, having read what both people see when they start."""
    for queries in itertools.count():
        outcome, last = race(*prepare(queries), queries)
        yield outcome
        if last:
            return


def test_of_two_edits_of_one_offer_one_is_saved_and_the_other_is_told():
    small_rfp()
    lead, names = person("procurement"), []

    def edit(vendor):
        offer = Offer.objects.get()
        version = offer.version
        return lambda: offers.revise_offer(lead, offer, OFFER | {"vendor": vendor}, version)

    def prepare(n):
        names[:] = f"First {n}", f"Second {n}"
        return map(edit, names)

    for count, outcome in enumerate(races(prepare), 1):
        offer = Offer.objects.get()
        assert outcome in ((True, False), (False, True))
        assert (offer.spec["vendor"], offer.version) == (names[outcome.index(True)], 1 + count)
        assert AuditEvent.objects.filter(action="offer.revised").count() == count


def test_edits_of_different_parts_of_an_offer_are_both_kept():
    lead, workload = person("procurement"), small_rfp().workloads.get()

    def prepare(n):
        mine, theirs = Offer.objects.get(), Offer.objects.get()
        evidence = OFFER["evidence"]["chat"] | {"source": f"Race {n}"}
        return (
            lambda: offers.set_evidence(lead, mine, workload, evidence, mine.version),
            lambda: set_section(lead, theirs, "fabric", {"source": f"Race {n}"}, theirs.version),
        )

    for n, outcome in enumerate(races(prepare)):
        spec = Offer.objects.get().spec
        assert outcome == (True, True)
        assert spec["evidence"]["chat"]["source"] == spec["fabric"]["source"] == f"Race {n}"


def test_a_site_is_not_removed_from_under_a_new_offer():
    rfp, lead = small_rfp(), person("procurement")

    def prepare(n):
        key = f"hall-{n}"
        site = Site.objects.get(pk=parts.add_part(lead, rfp, Site, SITE | {"id": key}).pk)
        offer = OFFER | {"id": key, "site": key}
        return lambda: parts.remove_part(lead, site), lambda: offers.add_offer(lead, rfp, offer)

    assert set(races(prepare)) == {(True, False), (False, True)}


def test_no_edit_of_an_export_rule_is_lost():
    counsel = person("legal")
    add_rule()

    def prepare(n):
        version = rules.version_of("rules", "mexico")
        return [
            lambda title=title: rules.save_entry(counsel, "rules", "mexico", rule(title=title), version)
            for title in (f"First {n}", f"Second {n}")
        ]

    assert set(races(prepare)) == {(True, False), (False, True)}


def test_marking_the_rules_as_checked_undoes_no_edit():
    counsel = person("legal")
    add_rule()

    def prepare(n):
        return (
            lambda: rules.mark_checked(counsel, {"review_by": f"{2100 + n}-01-01"}),
            lambda: rules.save_entry(counsel, "rules", "mexico", rule(title=f"Race {n}")),
        )

    for n, (_, edited) in enumerate(races(prepare)):
        assert (rules.entry_of(current_pack(), "rules", "mexico").title == f"Race {n}") == edited
        if n == 8:  # Every entry is written, so later races differ in nothing.
            break


def test_editing_or_removing_what_has_just_been_removed_is_refused():
    rfp, lead, counsel = small_rfp(), person("procurement"), person("legal")
    report = STOCK | {"observed": "2026-01-01", "source": "A call"}

    def licence(n):
        mine, theirs = add_paper(rfp, "licence", GRANTED), Paper.objects.get()
        return lambda: legal.save_paper(counsel, mine, GRANTED), lambda: legal.remove_paper(counsel, theirs)

    def licence_twice(n):
        both = add_paper(rfp, "licence", GRANTED), Paper.objects.get()
        return [lambda paper=paper: legal.remove_paper(counsel, paper) for paper in both]

    def stock_report(n):
        mine = stock.add_report(lead, report)
        theirs = type(mine).objects.get()
        return lambda: stock.change_report(lead, mine, report), lambda: stock.remove(lead, theirs)

    assert set(races(licence)) == set(races(stock_report)) == {(False, True), (True, True)}
    assert set(races(licence_twice)) == {(False, True), (True, False)}


def test_two_patches_at_once_both_apply():
    rfp = small_rfp()
    url, clients = f"/api/v1/rfps/{rfp.pk}/sites/hall/", [client_of("procurement") for _ in range(2)]

    def patch(client, change):
        try:
            return client.patch(url, change, "application/json").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        for price in range(1, 9):
            assert list(pool.map(patch, clients, [{"energy_price": price}, {"colo_price": price}])) == [
                200,
                200,
            ]
            assert (rfp.sites.get().spec["energy_price"], rfp.sites.get().spec["colo_price"]) == (
                price,
                price,
            )
