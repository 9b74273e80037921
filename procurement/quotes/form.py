"""The preview's inputs. A line's corrections start blank, so that its proposal follows the other answers."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from django.http import QueryDict

from catalog import current
from core.forms.numbers import read_number
from formats.tables.sheet import column_letters
from procurement.models import Rfp
from procurement.quotes.answers import LineAnswers, QuoteAnswers
from procurement.quotes.basis import DraftLine
from procurement.quotes.draft import Draft
from tco.case.lines import Category, Every, Per
from tco.case.offers import Incoterm
from tco.problems import BadInput, Problem

Options = Sequence[tuple[str, str]]
_NUMBERS = {"amount", "quantity", "renewal_amount", "term_months", "exchange_rate", "units", "accelerators"}
_LISTS = ("included", "not_applicable")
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
    "name": "Item name",
    "description": "Description",
    "part": "Part number",
    "category": "Category",
    "quantity": "Quantity",
    "unit_price": "Unit price",
    "net_price": "Net unit price",
    "list_price": "List price",
    "discount": "Discount",
    "amount": "Line amount",
    "currency": "Currency",
    "per": "Unit of measure",
    "every": "Billing period",
    "months": "Months covered",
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


def answers_from(posted: QueryDict) -> tuple[dict[str, Any], list[Problem]]:
    """Those that are valid, and what is wrong with the others."""
    answers: dict[str, Any] = {
        name: posted.getlist(name)
        for name in _LISTS
        if name in posted or posted.get("marked") == _target(posted)
    }
    problems: list[Problem] = []
    for name in posted:
        text, line = str(posted[name]).strip(), re.fullmatch(r"lines\.(\d{1,7})\.(\w+)", name)
        if not text or not (line or name in QuoteAnswers.model_fields) or name in (*_LISTS, "confirmed"):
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


def digest(flags: Iterable[str]) -> str:
    """A tick confirms the flags that were on the page, and no others."""
    return hashlib.sha256("\n".join(flags).encode()).hexdigest()[:16]


class Inputs:
    def __init__(self, rfp: Rfp, draft: Draft, posted: QueryDict, problems: Sequence[Problem]) -> None:
        self.rfp, self.draft, self.posted = rfp, draft, posted
        self.errors = {problem.place: problem.message for problem in problems}

    def _input(self, name: str, options: Options = (), label: str = "", help: str = "") -> Input:
        about, settled = QuoteAnswers.about(name), getattr(self.draft.terms, name)
        value = self.posted.get(name) or ("" if settled is None else str(settled))
        kind = "date" if name in ("valid_until", "delivery") else "text"
        return Input(
            name, label or about.label, value, options, help or about.help, self.errors.get(name, ""), kind
        )

    def questions(self) -> list[Input]:
        draft = self.draft
        asked = [
            self._input(
                one.key,
                [("", "Choose"), *one.options] if one.options else (),
                "The number means" * (one.key == "decimal_mark"),
                one.text,
            )
            for one in (draft.quote.questions if draft.quote else ())
        ]
        if "currency" not in [one.name for one in asked] and (
            "currency" in self.errors or draft.terms.currency
        ):
            asked.append(self._input("currency"))
        if draft.unrated:
            help = f"The value of 1 {draft.unrated} in {self.rfp.currency}. It is added to the RFP's terms."
            asked.append(self._input("exchange_rate", help=help))
        return asked

    def header_row(self) -> Input:
        return Input(
            "header_row",
            "Row of the header",
            str(self.draft.table.header.number),
            error=self.errors.get("header_row", ""),
        )

    def columns(self) -> list[Input]:
        table = self.draft.table
        keys = {column: key for key, column in table.columns.items()}
        below = [row for row in table.sheet.head if row.number > table.header.number][:3]
        return [
            Input(
                f"column.{column}",
                f"{column_letters(column)}: {title[:60]}",
                keys.get(column, ""),
                [("", "Not used"), *_COLUMNS.items()],
                " · ".join(row.cell(column)[:30] for row in below if row.cell(column)),
            )
            for column, title in enumerate(table.header.cells[:60])
            if title or any(row.cell(column) for row in below)
        ]

    def terms(self) -> list[Input]:
        rfp = self.rfp
        revisable = [offer.key for offer in rfp.offers.filter(withdrawn=False) if offer.spec["kind"] != "api"]
        options: dict[str, Options] = {
            "revises": [("", "A new offer"), *((key, f"A revision of {key}") for key in revisable)],
            "kind": _worded(("purchase", "cloud")),
            "site": [("", "Every site"), *((site.key, site.key) for site in rfp.sites.all())],
            "catalog": [("", "Not chosen"), *((system.id, system.name) for system in current.systems())],
            "incoterm": [("", "Not stated"), *((term, term) for term in get_args(Incoterm))],
        }
        names = ["revises", *(name for name in _TERMS if name != "id" or not self.draft.revised)]
        return [self._input(name, options.get(name, ())) for name in names]

    def line(self, line: DraftLine) -> dict[str, Any]:
        row = line.quoted.row

        def of(key: str, options: Options = ()) -> Input:
            name, label = f"lines.{row}.{key}", LineAnswers.about(key).label
            if options and not self.posted.get(name):
                now = str(getattr(line, key))
                options = [("" if value == now else value, text) for value, text in options]
            return Input(name, label, self.posted.get(name, ""), options, error=self.errors.get(name, ""))

        more = [
            of("counted", [("True", "Yes"), ("False", "No, leave it out")]),
            *map(of, ("amount", "quantity", "term_months", "renewal_amount")),
        ]
        return {
            "draft": line,
            "choices": [
                of(key, _worded(get_args(kind)))
                for key, kind in (("category", Category), ("per", Per), ("every", Every))
            ],
            "more": more,
            "open": any(one.error or one.value for one in more),
        }


def _worded(values: Iterable[str]) -> Options:
    return [(value, value.replace("_", " ").capitalize()) for value in values]
