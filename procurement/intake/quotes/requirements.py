"""The response workbook's sheet of requirements. Rows are found by key, so the wording may be translated."""

from typing import Any, get_args

from formats.fields import printable
from formats.source import Source
from formats.tables import find_table, is_workbook, plain
from procurement.models import Rfp
from tco.case.security import Meets, Requirement
from tco.problems import BadInput
from tco.words import joined, say

_COLUMNS = {
    "Requirement": 26,
    "Question": 62,
    "Kind": 12,
    "Asked of": 16,
    "Meets": 10,
    "Details and evidence": 50,
    "Reference": 32,
}
_READ = {"meets": ("meets", "cumple", "atende"), "reference": ("reference", "referencia")}
_DETAILS = {"details": ("details and evidence", "detalles y evidencia", "detalhes e evidencias")}
_WORDS = {
    "yes": ("yes", "y", "si", "sim"),
    "partly": ("partly", "partial", "partially", "parcial", "parcialmente"),
    "no": ("no", "n", "nao"),
}


def write_requirements(book: Any, styles: dict[str, Any], rfp: Rfp) -> None:
    if not (requirements := [Requirement.load(each) for each in rfp.terms.get("requirements", ())]):
        return
    sheet = book.add_worksheet("Requirements")
    sheet.write_row(0, 0, _COLUMNS, styles["head"])
    for column, width in enumerate(_COLUMNS.values()):
        sheet.set_column(column, column, width, styles["text"])
    for row, each in enumerate(requirements, 1):
        sheet.write_row(
            row, 0, (each.title, each.question, each.kind, joined(each.applies_to) or "every offer")
        )
        sheet.write_row(row, 4, (None, None), styles["words"])
        sheet.write_string(row, 6, f"{each.id} {each.wording}")
    sheet.data_validation(1, 4, len(requirements), 4, {"validate": "list", "source": list(get_args(Meets))})
    sheet.freeze_panes(1, 0)


def with_answers(spec: dict[str, Any], source: Source) -> dict[str, Any]:
    """The offer's data with a workbook's answers. A blank changes nothing. A repeat keeps its evidence."""
    if not is_workbook(source) or not (table := find_table(source, _READ | _DETAILS, _READ)):
        return spec
    answers = dict(spec.get("answers") or {})
    for row in table.rows():
        key, _, wording = table.cell(row, "reference").partition(" ")
        if not (key and wording and (typed := table.cell(row, "meets"))):
            continue
        meets = next((word for word, spellings in _WORDS.items() if plain(typed) in spellings), None)
        if meets is None:
            raise BadInput(
                table.at(row, "meets"), say("Must be yes, partly or no. Put the rest under the details.")
            )
        before, answer = answers.get(key, {}), {"meets": meets, "wording": wording}
        kept = before if answer.items() <= before.items() else {}
        note = printable(table.cell(row, "details"))[:10_000]
        answers[key] = kept | answer | {"source": source.name[-200:]} | ({"note": note} if note else {})
    return spec | {"answers": answers} if answers else spec
