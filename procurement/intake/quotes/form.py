"""The preview's inputs. A line's corrections start blank, so that its proposal follows the other answers."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from django.http import QueryDict

from catalog import current
from core.forms.numbers import read_number
from core.forms.price_lines import name_of, price_of
from formats.tables.sheet import column_letters
from procurement.intake.quotes.answers import MAX_ADDED, AddedLine, Clearable, LineAnswers, QuoteAnswers
from procurement.intake.quotes.draft import Draft
from procurement.intake.quotes.lines import DraftLine
from procurement.models import Rfp
from tco.case.lines import Category, Every, Per
from tco.problems import BadInput, Problem
from tco.units import Incoterm
from tco.words import joined, say, titled

Options = Sequence[tuple[str, str]]
_NUMBERS = {
    "amount",
    "quantity",
    "renewal_amount",
    "term_months",
    "exchange_rate",
    "units",
    "accelerators",
    "upfront_share",
}
_FEWEST_FOLDED = 4
_IN_BULK = ("counted", "category", "per", "every")
_COUNTED = [("True", say("Yes")), ("False", say("No, leave it out"))]
_KINDS = {"category": Category, "per": Per, "every": Every}
_LISTS = ("included", "not_applicable")
_TICKS = ("fixed", "fewer_allowed", "count_tax", "taxes_in_lines")
_TERMS = (
    "id",
    "vendor",
    "kind",
    "site",
    "region",
    "country",
    "catalog",
    "accelerator",
    "accelerators",
    "units",
    "valid_until",
    "delivery",
    "incoterm",
)
_COLUMNS = {
    "name": say("Item name"),
    "description": say("Description"),
    "part": say("Part number"),
    "category": say("Category"),
    "quantity": say("Quantity"),
    "unit_price": say("Unit price"),
    "net_price": say("Net unit price"),
    "list_price": say("List price"),
    "discount": say("Discount"),
    "amount": say("Line amount"),
    "monthly": say("Monthly fee"),
    "upfront": say("One-off charge"),
    "currency": say("Currency"),
    "per": say("Unit of measure"),
    "every": say("Billing period"),
    "months": say("Months covered"),
}


@dataclass(frozen=True)
class Input:
    name: str
    label: str
    value: str = ""
    options: Options = ()
    help: str = ""
    error: str = ""
    type: str = "text"
    proposed: bool = False
    """Sent back unchanged, it is no answer, and follows the other answers."""


def with_bulk(posted: QueryDict) -> QueryDict:
    """What was chosen for the ticked lines, as if it had been chosen for each."""
    posted = posted.copy()
    for key in _IN_BULK:
        if value := posted.get(f"bulk.{key}"):
            for row in posted.getlist("ticked"):
                posted[f"lines.{row}.{key}"] = value
    return posted


def _added(posted: QueryDict) -> tuple[dict[str, Any], list[Problem]]:
    added, problems = dict[str, Any](), []
    for number in range(1, MAX_ADDED + 1):
        typed = {key: posted.get(f"added.{number}.{key}", "").strip() for key in AddedLine.model_fields}
        values: dict[str, Any] = {}
        faults = {}
        for key, text in typed.items():
            try:
                values |= {key: text if key == "description" else read_number(text)} if text else {}
            except BadInput as error:
                faults[key] = error.problems[0].message
        try:
            added |= {str(number): AddedLine.load(values).dump()} if any(typed.values()) else {}
        except BadInput as error:
            faults = {problem.place: problem.message for problem in error.problems} | faults
        for key, message in faults.items():
            said = say("Added line {0}, {1}: {2}", number, AddedLine.about(key).label, message)
            problems.append(Problem(f"added.{number}.{key}", said))
    return added, problems


def answers_from(posted: QueryDict) -> tuple[dict[str, Any], list[Problem]]:
    """Those that are valid, and what is wrong with the others."""
    answers: dict[str, Any] = {
        name: posted.getlist(name)
        for name in _LISTS
        if name in posted or posted.get("marked") == _target(posted)
    }
    if posted.get("marked") == _target(posted):
        answers |= dict.fromkeys(_TICKS, False)
        kept = (re.fullmatch(r"keep\.(\d{1,3})", name) for name in posted if posted[name])
        answers["keep"] = {found[1]: posted[found[0]] == "True" for found in kept if found}
    answered = [name for name in posted if posted[name] != posted.get(f"proposed.{name}")]
    answers["cleared"] = [name for name in get_args(Clearable) if name in answered and not posted[name]]
    answers["added"], problems = _added(posted)
    for name in answered:
        text, line = str(posted[name]).strip(), re.fullmatch(r"lines\.(\d{1,7})\.(\w+)", name)
        is_answer = line or name in QuoteAnswers.model_fields
        if not (text and is_answer) or name in (*_LISTS, "confirmed", "cleared", "keep", "added"):
            continue
        key = line[2] if line else name
        try:
            value = read_number(text) if key in _NUMBERS else text
            checked = (LineAnswers if line else QuoteAnswers).load({key: value}).dump()
        except BadInput as error:
            problems.append(Problem(name, error.problems[0].message))
        else:
            (answers.setdefault("lines", {}).setdefault(line[1], {}) if line else answers).update(checked)
    # Columns that were chosen for another header say nothing about this one.
    if posted.get("mapped") == f"{posted.get('sheet', '')}|{posted.get('header_row', '')}":
        chosen = {name.removeprefix("column."): posted[name] for name in posted if name.startswith("column.")}
        answers["columns"] = {
            key: int(index) for index, key in chosen.items() if key in _COLUMNS and index.isdecimal()
        }
    elif posted.get("mapped", "").rpartition("|")[0] != posted.get("sheet", ""):
        answers.pop("header_row", None)
        answers.pop("lines", None)
    return answers, problems


def _target(posted: QueryDict) -> str:
    """Unticked boxes count only for the offer that they were shown for."""
    return f"for {posted.get('revises', '')}"


def is_unseen(posted: QueryDict, draft: Draft) -> bool:
    """The page that was sent showed the changes to another offer, or to none."""
    return draft.revised is not None and posted.get("marked") not in (None, f"for {draft.revised.key}")


def without_unticked(answers: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in answers.items() if value or name not in (*_TICKS, *_LISTS)}


def as_shown(posted: QueryDict, draft: Draft, answers: dict[str, Any]) -> dict[str, Any]:
    """A last answer may change what is proposed. The name and the system are saved as the page had them."""
    name = {"id": posted["id"]} if posted.get("id") and not draft.revised else {}
    unchosen = ["catalog"] if posted.get("catalog") == "" else []
    return answers | name | {"cleared": [*answers["cleared"], *unchosen]}


def digest(flags: Iterable[str]) -> str:
    """A tick confirms the flags that were on the page, and no others."""
    return hashlib.sha256("\n".join(flags).encode()).hexdigest()[:16]


class Inputs:
    def __init__(self, rfp: Rfp, draft: Draft, posted: QueryDict, problems: Sequence[Problem]) -> None:
        self.rfp, self.draft, self.posted = rfp, draft, posted
        self.errors = {problem.place: problem.message for problem in problems}

    def _input(self, name: str, options: Options = (), label: str = "", help: str = "") -> Input:
        about, settled = QuoteAnswers.about(name), getattr(self.draft.terms, name)
        sent = self.posted.get(name)
        typed = sent if sent != self.posted.get(f"proposed.{name}") else ""
        value, said = typed or ("" if settled is None else str(settled)), self.draft.said
        proposed = not typed and getattr(said, name) is None and name not in said.cleared
        kind = "date" if name in ("valid_until", "delivery") else "text"
        label, help = label or about.label, help or about.help
        return Input(name, label, value, options, help, self.errors.get(name, ""), kind, proposed)

    def questions(self) -> list[Input]:
        draft = self.draft
        asked = [
            self._input(
                one.key,
                [("", say("Choose")), *one.options] if one.options else (),
                say("The number means") if one.key == "decimal_mark" else "",
                one.text,
            )
            for one in (draft.quote.questions if draft.quote else ())
        ]
        if "currency" not in [one.name for one in asked] and (
            "currency" in self.errors
            or draft.terms.currency
            or not draft.table.header.cells
            or (draft.quote and draft.terms.added and not draft.quote.currency)
        ):
            asked.append(self._input("currency"))
        if draft.unrated:
            help = say(
                "The value of 1 {0} in {1}. It is added to the RFP's terms.", draft.unrated, self.rfp.currency
            )
            asked.append(self._input("exchange_rate", help=help))
        return asked

    def header_row(self) -> Input:
        number, error = str(self.draft.table.header.number), self.errors.get("header_row", "")
        about = QuoteAnswers.about("header_row")
        return Input("header_row", about.label, number, help=about.help, error=error)

    def columns(self) -> list[Input]:
        table = self.draft.table
        keys = {column: key for key, column in table.columns.items()}
        below = [row for row in table.sheet.head if row.number > table.header.number][:3]
        return [
            Input(
                f"column.{column}",
                f"{column_letters(column)}: {title[:60]}",
                keys.get(column, ""),
                [("", say("Not used")), *_COLUMNS.items()],
                joined((row.cell(column)[:30] for row in below if row.cell(column)), " · "),
            )
            for column, title in enumerate(table.header.cells[:60])
            if title or any(row.cell(column) for row in below)
        ]

    def terms(self) -> list[Input]:
        rfp = self.rfp
        revisable = [offer for offer in rfp.offers.filter(withdrawn=False) if offer.record().kind != "api"]
        options: dict[str, Options] = {
            "revises": [
                ("", say("A new offer")),
                *((offer.key, say("A revision of {0}", offer)) for offer in revisable),
            ],
            "kind": _worded(("purchase", "cloud")),
            "site": [("", say("Every site")), *((site.key, str(site)) for site in rfp.sites.all())],
            "catalog": [("", say("Not chosen")), *((system.id, system.name) for system in current.systems())],
            "incoterm": [("", say("Not stated")), *((term, term) for term in get_args(Incoterm))],
        }
        names = ["revises", *(name for name in _TERMS if name != "id" or not self.draft.revised)]
        return [self._input(name, options.get(name, ())) for name in names]

    def ticks(self) -> list[Input]:
        draft, terms = self.draft, self.draft.terms
        taxed = terms.taxes_in_lines or terms.count_tax or any(x.category == "tax" for x in draft.counted)
        shown = {
            "fixed": True,
            "fewer_allowed": terms.kind == "cloud",
            "taxes_in_lines": taxed,
            "keep_lines": draft.revised is not None,
        }
        return [
            Input(name, QuoteAnswers.about(name).label, "true" * getattr(terms, name))
            for name, wanted in shown.items()
            if wanted
        ]

    def own_lines(self) -> list[dict[str, Any]]:
        """Those that the quote may replace."""
        rows = []
        for line in self.draft.revision.own if self.draft.revision else ():
            if not self.draft.terms.keep_lines or line.replaced_by:
                name, answered = f"keep.{line.index}", line.index in self.draft.terms.keep
                options: Options = [("True", say("Keep it")), ("False", say("Remove it"))]
                options = options if answered else _proposing(options, line.kept)
                choice = Input(name, name_of(line.spec), str(line.kept) * answered, options)
                rows.append({"line": line, "price": price_of(line.spec, self.rfp.currency), "input": choice})
        return rows

    def bulk(self) -> list[Input]:
        options = {"counted": _COUNTED} | {key: _worded(get_args(kind)) for key, kind in _KINDS.items()}
        return [
            Input(f"bulk.{key}", LineAnswers.about(key).label, "", [("", say("No change")), *options[key]])
            for key in _IN_BULK
        ]

    def added(self) -> list[list[Input]]:
        """Those that are typed, and some empty ones."""

        def of(number: int, key: str) -> Input:
            name, label = (
                f"added.{number}.{key}",
                say("{0}, added line {1}", AddedLine.about(key).label, number),
            )
            return Input(name, label, self.posted.get(name, ""), error=self.errors.get(name, ""))

        rows = [[of(number, key) for key in AddedLine.model_fields] for number in range(1, MAX_ADDED + 1)]
        typed = max((at for at, row in enumerate(rows, 1) if any(x.value for x in row)), default=0)
        return rows[: typed + (3 if self.draft.quote else 8)]

    def has_added(self) -> bool:
        return any(name.startswith("added.") and self.posted[name] for name in self.posted)

    def lines(self) -> list[dict[str, Any]]:
        """Many parts that cost nothing are folded under their line. One that is corrected stands alone."""
        answered = {x.split(".")[1] for x in self.posted if x.startswith("lines.") and self.posted[x]}
        runs: list[tuple[DraftLine, list[DraftLine]]] = []
        for line in self.draft.lines:
            is_free = line.quoted.amount == 0 and line.counted and not line.flags
            is_part = runs and is_free and str(line.quoted.row) not in answered
            head = (
                next((x for x in reversed(runs) if x[0].quoted.amount and not x[0].quoted.beside), None)
                if is_part
                else None
            )
            if head and head[0].category == line.category:
                head[1].append(line)
            else:
                runs.append((line, []))
        parts = {head: own for head, own in runs if len(own) >= _FEWEST_FOLDED}
        folded = {line for own in parts.values() for line in own}
        return [self._line(x) | {"parts": parts.get(x, [])} for x in self.draft.lines if x not in folded]

    def _line(self, line: DraftLine) -> dict[str, Any]:
        row = line.quoted.row

        def of(key: str, options: Options = ()) -> Input:
            name, label = f"lines.{row}.{key}", LineAnswers.about(key).label
            if key == "category" and line.spread_over:
                options = [("", say("As proposed")), *options]
            elif options and not self.posted.get(name):
                options = _proposing(options, getattr(line, key))
            return Input(name, label, self.posted.get(name, ""), options, error=self.errors.get(name, ""))

        more = [
            of("counted", _COUNTED),
            *map(of, ("amount", "quantity", "term_months", "renewal_amount")),
            *([of("upfront_share")] if line.is_commitment else []),
        ]
        return {
            "draft": line,
            "choices": [of(key, _worded(get_args(kind))) for key, kind in _KINDS.items()],
            "more": more,
            "open": any(one.error or one.value for one in more),
        }


def _proposing(options: Options, proposed: object) -> Options:
    """The proposed one is sent as a blank, which is no answer."""
    return [("" if value == str(proposed) else value, text) for value, text in options]


def _worded(values: Iterable[str]) -> Options:
    return [(value, titled(value)) for value in values]
