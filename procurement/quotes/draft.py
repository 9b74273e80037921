"""What a quote would become, and what still stands in the way. Nothing here writes."""

from dataclasses import dataclass, field, replace
from typing import Any

from catalog import current
from core.models import User
from formats.quotes.finding import any_table, is_mapped
from formats.quotes.reader import read_quote
from formats.quotes.records import Choices, Quote
from formats.source import Source
from formats.tables import Table
from procurement.models import Offer, Rfp
from procurement.quotes import basis, mappings, plausibility, wording
from procurement.quotes.answers import LineAnswers, QuoteAnswers
from procurement.quotes.terms import proposed_terms
from tco.case.lines import REQUIRED
from tco.case.response import QUESTIONS
from tco.problems import BadInput, Problem

_OWN_GRADES = ("estimated", "assumed")


@dataclass
class Draft:
    source: Source
    table: Table
    terms: QuoteAnswers
    """The answers, completed by the proposals."""
    quote: Quote | None = None
    """None until the columns are mapped."""
    revised: Offer | None = None
    lines: list[basis.DraftLine] = field(default_factory=list)
    corrections: dict[int, LineAnswers] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    """Each must be answered before the import."""
    unrated: str | None = None
    """A currency of the quote for which the RFP has no rate."""

    @property
    def counted(self) -> list[basis.DraftLine]:
        return [line for line in self.lines if line.counted]

    @property
    def flags(self) -> list[str]:
        """Each must be corrected or confirmed."""
        own = [f"Row {line.quoted.row}: {flag}" for line in self.counted for flag in line.flags]
        return [*own, *(self.quote.differences if self.quote else ())]

    @property
    def kept_lines(self) -> list[dict[str, Any]]:
        """The buyer's own estimates outlive a new quote."""
        lines = self.revised.spec.get("lines", []) if self.revised else []
        return [line for line in lines if self.terms.keep_lines or line.get("grade") in _OWN_GRADES]

    @property
    def priced(self) -> set[str]:
        own = {line.category for line in self.counted if line.amount is not None and line.amount >= 0}
        return {*own, *(line["category"] for line in self.kept_lines)}

    @property
    def not_applicable(self) -> list[str]:
        marked = {line.category for line in self.lines if line.quoted.state == "not_applicable"}
        marked |= set(self.terms.not_applicable or ())
        return [category for category in REQUIRED if category in marked - self.priced]

    @property
    def left_out(self) -> list[str]:
        covered = {*self.priced, *(self.terms.included or ()), *self.not_applicable}
        return [category for category in REQUIRED if category not in covered]

    def spec(self) -> dict[str, Any]:
        terms, before = self.terms, self.revised.spec if self.revised else {}
        system = {key: getattr(terms, key) for key in ("catalog", "accelerator", "accelerators")}
        old = before.get("system", {})
        same = all(old.get(key) in (None, value) for key, value in system.items())
        answered = self.quote.response if self.quote else None
        response = before.get("response")
        if answered is not None:
            response = {key: answered[key][:10_000] for key in QUESTIONS if key in answered} | {
                "source": self.source.name[-200:],
                "grade": "vendor_claim",
                "documents": (response or {}).get("documents"),
            }
        is_cloud = terms.kind == "cloud"
        return before | {
            **{key: getattr(terms, key) for key in ("id", "vendor", "kind", "incoterm", "delivery")},
            "valid_until": terms.valid_until or (before.get("valid_until") if terms.keep_lines else None),
            "site": None if is_cloud else terms.site,
            "region": {"name": terms.region, "country": terms.country} if is_cloud else None,
            "system": (old if same else {}) | system,
            "units": terms.units if terms.fixed else before.get("units"),
            "lines": [*self.kept_lines, *(line.spec(self.source.name) for line in self.counted)],
            "included": [category for category in terms.included or () if category not in self.priced],
            "not_applicable": self.not_applicable,
            "response": response,
        }


def drafted(actor: User, rfp: Rfp, source: Source, said: QuoteAnswers) -> Draft:
    columns = None if said.columns is None else {str(key): column for key, column in said.columns.items()}
    choices = Choices(
        said.sheet, said.header_row, columns, said.currency, said.decimal_mark, said.alternative
    )
    table = any_table(source, choices)
    mapping = mappings.recall(actor, table.header, said.vendor) or mappings.recall(actor, table.header)
    notes = []
    if mapping and columns is None and mapping.columns != table.columns:
        table = any_table(source, choices := replace(choices, columns=mapping.columns))
        notes.append("The columns are mapped as they were for the last quote with this header.")
    draft = Draft(source, table, said, notes=notes)
    if not is_mapped(table):
        draft.problems.append(Problem("columns", "Say which columns hold the description and the price."))
        return draft
    quote = draft.quote = read_quote(source, choices)
    draft.revised = _revised(rfp, said.revises)
    draft.corrections = mappings.with_recalled(quote, mapping, said.lines)
    draft.lines = basis.classified(quote, draft.corrections)
    main = basis.main_line(draft.lines)
    draft.terms, unused = proposed_terms(rfp, quote, main, said, draft.revised)
    draft.notes += unused
    units, accelerators = draft.terms.units or 1, draft.terms.accelerators or 1
    for line in draft.lines:
        basis.settle(quote, line, draft.corrections[line.quoted.row], units, accelerators, line is main)
    _check_prices(rfp, draft, main)
    draft.problems += _open_questions(rfp, draft, quote)
    return draft


def _revised(rfp: Rfp, key: str | None) -> Offer | None:
    offer = rfp.offers.filter(key=key).first() if key else None
    if key and (offer is None or offer.spec["kind"] == "api"):
        raise BadInput("revises", f"This RFP has no purchase or cloud offer called {key}.")
    return offer


def _check_prices(rfp: Rfp, draft: Draft, main: basis.DraftLine | None) -> None:
    terms, own = draft.terms, rfp.record()
    rated = {own.currency, *own.fx, None}
    draft.unrated = next((x.quoted.currency for x in draft.counted if x.quoted.currency not in rated), None)
    for line in draft.counted:
        if line.term_months and line.term_months < own.months and line.renewal_amount is None:
            draft.notes.append(
                f"Row {line.quoted.row} covers {line.term_months} of this RFP's {own.months} months. "
                f"Give its price after the term, or the offer can't be ranked."
            )
        elif line.category == "support" and line.every == "once" and not line.term_months:
            draft.notes.append(
                f"Row {line.quoted.row} names no period, so it is taken to cover all {own.months} months."
            )
    if not (main and terms.accelerator and terms.accelerators):
        return
    others = [x for x in draft.counted if x.category == "hardware" and x is not main and (x.amount or 0) > 0]
    if main.every == "once" and not others and wording.is_bare_accelerator(main.quoted.description):
        main.flags.append("It prices accelerators, and no line prices the servers that hold them.")
    usd = plausibility.usd_rate(own, main.quoted.currency, terms.exchange_rate)
    if usd is None:
        draft.notes.append("Without a rate to the US dollar, the price is not compared with the catalog's.")
    elif flag := plausibility.price_flag(
        main, usd, terms.accelerator, terms.accelerators, terms.units or 1, current.systems()
    ):
        main.flags.append(flag)


def _open_questions(rfp: Rfp, draft: Draft, quote: Quote) -> list[Problem]:
    terms = draft.terms
    problems = [
        Problem(question.key, question.text)
        for question in quote.questions
        if (answer := getattr(terms, question.key)) is None
        or (question.options and answer not in dict(question.options))
    ]
    if not any(problem.place == "decimal_mark" for problem in problems):
        problems += [
            Problem(
                f"lines.{line.quoted.row}.amount",
                f"Row {line.quoted.row} has no price. Enter one, or leave the line out.",
            )
            for line in draft.counted
            if line.amount is None
        ]
    if any(line.quoted.currency is None and line.amount for line in draft.counted) and not problems:
        problems.append(Problem("currency", "Say which currency the prices are in."))
    if not draft.counted:
        problems.append(Problem("lines", "Every line is left out. Count at least one."))
    if draft.unrated and not terms.exchange_rate:
        message = (
            f"This RFP has no rate for {draft.unrated}. Give the value of 1 {draft.unrated} in "
            f"{rfp.currency}."
        )
        problems.append(Problem("exchange_rate", message))
    system = next((system for system in current.systems() if system.id == terms.catalog), None)
    if system and (system.accelerator, system.accelerators) != (terms.accelerator, terms.accelerators):
        message = (
            f"{system.name} has {system.accelerators} of {system.accelerator}. Choose another system, or "
            f"correct the accelerators."
        )
        problems.append(Problem("catalog", message))
    needed = ["vendor", "accelerator", "accelerators"]
    needed += ["region", "country"] if terms.kind == "cloud" else []
    shares = any(line.per != "order" and basis.prices_several(line) for line in draft.counted)
    needed += ["units"] if terms.fixed or (shares and quote.response is None) else []
    return problems + [
        Problem(key, "The quote does not say. Give a value.") for key in needed if getattr(terms, key) is None
    ]
