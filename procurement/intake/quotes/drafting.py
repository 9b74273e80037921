"""From a file and answers to a draft. Nothing here writes."""

import hashlib
from dataclasses import replace
from decimal import Decimal
from typing import Any

from core.forms.versions import offer_changes, without
from core.models import User
from formats.quotes.attempts import read_quote
from formats.quotes.finding import is_mapped
from formats.quotes.records import Choices, Quote
from formats.source import Source
from formats.tables import plain
from procurement.intake.quotes import (
    basis,
    categories,
    discounts,
    mappings,
    payments,
    recognising,
    revising,
    taxes,
    timing,
    typed,
    wording,
)
from procurement.intake.quotes.answers import LineAnswers, QuoteAnswers
from procurement.intake.quotes.checks import check_market, check_prices, open_questions
from procurement.intake.quotes.draft import Draft, offer_spec
from procurement.intake.quotes.lines import DraftLine, source_of
from procurement.intake.quotes.terms import proposed_terms
from procurement.intake.quotes.value import term_of, values
from procurement.models import Offer, Rfp
from tco import case
from tco.problems import BadInput, Problem
from tco.records import changed
from tco.words import joined, say

_NO_BEARING_ON_PRICES = ("vendor", "accelerator", "region", "country", "exchange_rate", "catalog")


def drafted(actor: User, rfp: Rfp, source: Source, said: QuoteAnswers) -> Draft:
    columns = None if said.columns is None else {str(key): column for key, column in said.columns.items()}
    choices = Choices(
        said.sheet, said.header_row, columns, said.currency, said.decimal_mark, said.alternative
    )
    table = typed.table_in(source, choices)
    mapping = mappings.recall(actor, table.header, said.vendor) or mappings.recall(actor, table.header)
    notes = []
    if mapping and columns is None and mapping.columns != table.columns:
        table = typed.table_in(source, choices := replace(choices, columns=mapping.columns))
        notes.append(say("The columns are mapped as they were for the last quote with this header."))
    draft = Draft(source, table, said, said, notes=notes)
    if not (is_mapped(table) or said.added):
        unmapped = Problem("columns", say("Say which columns hold the description and the price."))
        draft.problems.append(unmapped if table.header.cells else Problem("added", say("Type in the lines.")))
        return draft
    read = read_quote(source, choices) if is_mapped(table) else typed.blank_quote()
    quote = draft.quote = typed.with_added(read, table, said.added, said.currency)
    draft.corrections = mappings.with_recalled(quote, mapping, said.lines)
    last = _propose_terms(rfp, draft, quote)
    given = _propose_lines(draft, quote, last)
    payments.propose(rfp, draft, quote, last)
    check_prices(rfp, draft, draft.main)
    draft.problems += open_questions(rfp, draft, quote)
    _compare(rfp, draft, quote, given)
    return draft


def _propose_terms(rfp: Rfp, draft: Draft, quote: Quote) -> dict[str, Any]:
    """Returns what the revised offer's last quote said."""
    said = draft.said
    main = categories.main_line(categories.classified(quote, draft.corrections))
    if main:
        cloud = said.kind == "cloud" or (said.kind is None and timing.is_rent(main))
        timing.timed(quote, main, draft.corrections[main.quoted.row], cloud=cloud, fleet=None)
    draft.revised = _revised(rfp, said.revises) or _recognised(rfp, draft, quote, main)
    last = mappings.last_quoted(draft.revised) if draft.revised else {}
    if draft.revised:
        count_tax = said.dump().get("count_tax", last.get("count_tax", False))
        said = changed(said, revises=draft.revised.key, count_tax=count_tax)
    draft.terms, stated, unused = proposed_terms(rfp, quote, main, said, draft.revised, last.get("terms", {}))
    draft.notes += unused
    if draft.revised and _outdates_local_supply(draft.revised.record(), draft.terms):
        draft.doubts.append(
            say(
                "The quote has a new Incoterm, and the offer says which country it ships from. Goods "
                "that ship from the site's country pay no import taxes, so check that in the offer's "
                "shipping details."
            )
        )
    stated = last.get("terms", {}) | stated if said.keep_lines else stated
    draft.quoted = {"terms": stated, "count_tax": draft.terms.count_tax, "files": last.get("files", [])}
    sha256 = hashlib.sha256(draft.source.content).hexdigest()
    if sha256 in draft.quoted["files"][:-1] and sha256 != draft.quoted["files"][-1] and not said.keep_lines:
        draft.doubts.append(
            say("A later quote has replaced this file. Importing it brings its older prices back.")
        )
    draft.quoted["files"] = [*draft.quoted["files"], sha256]
    draft.quoted["places"] = _places(draft, quote, sha256, last.get("places", {}))
    return last


def _places(draft: Draft, quote: Quote, sha256: str, earlier: dict[str, Any]) -> dict[str, Any]:
    """By a line's source, its file, sheet and row. None where two kept lines would share a source."""
    places = dict(earlier)
    for line in quote.items:
        source, place = source_of(line, draft.source.name), [sha256, draft.table.sheet.name, line.place]
        places[source] = None if draft.said.keep_lines and earlier.get(source, place) != place else place
    return places


def _outdates_local_supply(offer: case.Offer, terms: QuoteAnswers) -> bool:
    ships_from = offer.shipping and offer.shipping.ships_from
    return bool(ships_from) and terms.incoterm not in (None, "DDP", offer.incoterm)


def _revised(rfp: Rfp, key: str | None) -> Offer | None:
    offer = rfp.offers.filter(key=key).first() if key else None
    if key and (offer is None or offer.record().kind == "api"):
        raise BadInput("revises", say("This RFP has no purchase or cloud offer called {0}.", key))
    return offer


def _recognised(rfp: Rfp, draft: Draft, quote: Quote, main: DraftLine | None) -> Offer | None:
    said, terms = draft.said, proposed_terms(rfp, quote, main, draft.said, None, {})[0]
    known = recognising.of_vendor(rfp, terms.vendor, hashlib.sha256(draft.source.content).hexdigest())
    is_new = said.id or "revises" in said.cleared or draft.is_one_of_several
    if not is_new and (offer := recognising.same_goods(known, terms, main)):
        note = say(
            "This vendor quoted the same system in {0}, so the quote is taken for a revision of it.", offer
        )
        draft.notes.append(note)
        return offer
    if known:
        names = joined(offer.key for offer in known)
        draft.notes.append(
            say(
                "This RFP already has an offer from this vendor ({0}). If the quote replaces one, "
                "import it as a revision.",
                names,
            )
        )
    return None


def _settled(
    quote: Quote, terms: QuoteAnswers, answers: dict[int, LineAnswers]
) -> tuple[list[DraftLine], DraftLine | None]:
    lines = categories.classified(quote, answers)
    main, cloud = categories.main_line(lines), terms.kind == "cloud"
    units, accelerators = terms.units or 1, terms.accelerators or 1
    for line in lines:
        said = answers.get(line.quoted.row, LineAnswers())
        timing.timed(
            quote, line, said, cloud=cloud, fleet=None if line is main else (units, units * accelerators)
        )
        if not (
            cloud or said.category or wording.named_category(line.quoted.group) or timing.is_labour(line)
        ):
            categories.as_goods(line)
        basis.settle(quote, line, said, units, accelerators, line is main)
    for line in lines:
        if main and main.is_commitment and (line.category, line.every) == ("hardware", "used_hour"):
            # A price for load above the reservation is no part of what is committed to.
            line.stated, line.counted = None, bool(answers.get(line.quoted.row, LineAnswers()).counted)
    discounts.spread(lines, answers, term_of(lines))
    return lines, main


def _propose_lines(draft: Draft, quote: Quote, last: dict[str, Any]) -> list[dict[str, Any]]:
    """Returns those of the offer's lines that this quote gives."""
    name, terms = draft.source.name, draft.terms
    uncorrected, _ = _settled(quote, terms, {})
    if draft.revised:
        draft.revision = revising.revision(
            draft.revised, last.get("lines"), uncorrected, name, terms.units, adds=terms.keep_lines
        )
        recalled = revising.recalled(uncorrected, last.get("absorbed", {}))
        for row, carried in (draft.revision.corrections | recalled).items():
            said = draft.said.lines.get(row, LineAnswers()).dump()
            if said.keys() & {"per", "every"}:
                carried = without(carried, ("amount", "quantity"))
            draft.corrections[row] = LineAnswers.load(draft.corrections[row].dump() | carried | said)
        for own in draft.revision.own:
            own.kept = terms.keep.get(own.index, own.kept)
    draft.lines, draft.main = _settled(quote, terms, draft.corrections)
    draft.quoted["absorbed"] = revising.absorbed(draft.lines, draft.corrections)
    tax = taxes.as_lines(quote, draft.lines, name) if terms.count_tax and taxes.stated(quote) else []
    new = [(line.quoted.row, line.spec(name)) for line in draft.lines if line.is_saved]
    new += [(0, line) for line in tax]
    for line, settled in zip(uncorrected, draft.lines, strict=True):
        line.discount, line.discount_source = settled.discount, settled.discount_source
    recorded = [
        x.spec(name) | {"counted": x.counted}
        for x in uncorrected
        # An added line is the buyer's own, so a revision that misses it again keeps it.
        if not (x.spread_over or x.egress_price or x.quoted.typed)
    ]
    draft.quoted["lines"] = [*recorded, *tax]
    if draft.revision is None:
        draft.offer_lines = [spec for _, spec in new]
        return draft.offer_lines
    draft.offer_lines, given = draft.revision.lines(new)
    draft.notes += draft.revision.notes
    if terms.keep_lines:
        earlier = {plain(line.get("description", "")) for line in draft.revision.quoted}
        if any(plain(line["description"]) in earlier for line in given):
            draft.doubts.append(say("The offer already has some of these lines, and would count them twice."))
        draft.quoted["lines"][:0] = draft.revision.quoted
    return given


def _compare(rfp: Rfp, draft: Draft, quote: Quote, given: list[dict[str, Any]]) -> None:
    """With the quote's total and with the revised offer, once nothing that they rest on is open."""
    unpriced = [line for line in given if "amount" not in line]
    if any(x.place not in _NO_BEARING_ON_PRICES and not x.place.endswith(".amount") for x in draft.problems):
        return
    given = [line for line in given if "amount" in line]
    priced = [line for line in draft.offer_lines if "amount" in line]
    terms = draft.terms
    stand_ins = {"vendor": "?", "accelerator": "?", "region": "?", "country": "ZZ"}
    completed = changed(terms, **{key: getattr(terms, key) or value for key, value in stand_ins.items()})
    tax = taxes.share(quote) if terms.count_tax and taxes.stated(quote) else Decimal(0)
    try:
        spec = case.Offer.load(offer_spec(replace(draft, terms=completed, offer_lines=priced))).dump()
    except BadInput as error:
        draft.problems += error.problems
        return
    check_market(rfp, draft, case.Offer.load(spec | {"lines": given}))
    if unpriced:
        return
    draft.values = values(draft.lines, spec, given, terms.units or 1, tax)
    if draft.revised:
        draft.changes = offer_changes(draft.revised.spec, spec, rfp.currency)
