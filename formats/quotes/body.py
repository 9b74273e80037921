"""Sort the rows under the header into lines, totals, taxes and notes."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

from formats.fields import printable
from formats.quotes import calculators, words
from formats.quotes.prices import Prices, digits_of
from formats.quotes.records import QuoteLine, Sum, sum_of
from formats.quotes.spans import paid_once, with_span
from formats.tables import Row, Table, decimal_mark, plain
from tco.problems import BadInput
from tco.words import joined, say

_LETTER = re.compile(r"[^\W\d]").search
_WITH_CENTS = re.compile(r"[\d.,]*\d{3}[.,]\d\d").fullmatch
_SAMPLED_ROWS = 40


@dataclass
class Body:
    prices: Prices
    is_form: bool
    """In the response workbook, a row with a category is a line, even if the category is tax."""
    term_months: int | None = None
    lines: list[QuoteLine] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    notes: list[Row] = field(default_factory=list)
    options: dict[int, str] = field(default_factory=dict)
    """The alternative that each line's row is listed under."""
    warnings: list[str] = field(default_factory=list)
    late: list[tuple[QuoteLine, str]] = field(default_factory=list)
    """Bare figures after a total, each with its warning. A later total may need them."""
    boxed: range = range(0)
    """The rows of a box of sums whose every figure is accounted for."""
    _group: str = ""
    _option: str = ""
    _sum_column: int | None = None

    def add(self, row: Row) -> None:
        table, is_number = self.prices.table, self.prices.is_number
        stated = {key: cell for key, column in table.columns.items() if (cell := row.cell(column))}
        texts = [cell for cell in row.cells if _LETTER(cell) and _LETTER(self.prices.digits(cell))]
        figures = [key for key in words.PRICES if key in stated and is_number(stated[key])]
        is_rate = bool(figures) and all("%" in stated[key] for key in figures)
        if is_rate and all("%" in x and stated[figures[-1]] not in x for x in texts):
            return  # a table of rates, such as service credits
        priced, counted = bool(figures), is_number(stated.get("quantity", ""), "quantity")
        if not (priced or counted) and any("____" in cell for cell in row.cells):
            self.notes.append(row)  # a place to sign
            return
        itemised = counted and priced and figures != ["amount"] and not self._sums_each_column(row, texts)
        # A part may be called "Total Memory Encryption". Its only figure is a small count.
        is_part = (
            not priced
            and len(texts) > 1
            and re.fullmatch(r"\d{1,3}", stated.get("quantity", ""))
            and not any(map(is_number, row.cells[table.columns["quantity"] + 1 :]))
        )
        is_line = is_part or (self.is_form and "category" in stated)
        if not is_line and self._add_sum(row, texts, itemised, priced):
            return
        if table.sheet.separator and any(row.cells[len(table.header.cells) :]) and (priced or counted):
            raise BadInput(
                table.at(row),
                say(
                    "Has more cells than the header. Put quotes around text or numbers that hold the "
                    "separator."
                ),
            )
        names = [stated[key] for key in ("name", "description") if stated.get(key) in texts]
        description = printable(joined(names, ": ") or stated.get("part") or " ".join(texts[:1]))[:400]
        if stated.get("quantity") == description and not counted:
            del stated["quantity"]  # A sum's label stands in whichever column is next to its figure.
        said = [plain(x) if x in texts else x for key in words.PRICES if (x := stated.get(key))]
        if self._add_percentage_off(row, description, stated):
            return
        if any(words.NO_BID.fullmatch(plain(text)) for text in texts) and not self.prices.line(row)[2]:
            self.warnings.append(say("Row {0} is not bid, so the quote leaves it out.", row.number))
            return
        if not (priced or counted or _is_worded(said) or (said and names) or (names and "part" in stated)):
            self._add_note(row, texts)
        elif not priced and not names and not said and "part" not in stated:
            self.notes.append(row)  # an unused row of a form
        else:
            self._add_line(row, description or say("Row {0}", row.number), stated, said)

    def _sums_each_column(self, row: Row, texts: list[str]) -> bool:
        """A total may add up the quantities too, and is then no item with that quantity."""
        if len(self.lines) < 2 or not any(words.TOTAL.fullmatch(plain(text)) for text in texts[:1]):
            return False
        return self.prices.of(row, "quantity") == sum(line.quantity or 0 for line in self.lines)

    def _add_percentage_off(self, row: Row, description: str, stated: dict[str, str]) -> bool:
        """A discount that is given only as a percentage is of the lines above it."""
        figures = [stated[key] for key in words.PRICES if key in stated and stated[key] != description]
        if any("%" not in cell for cell in figures) or not words.DISCOUNT.fullmatch(plain(description)):
            return False
        share = words.percentage_in(" ".join([*figures, stated.get("discount", ""), description]))
        if not share or not self.lines or any(one.kind == "total" for one in self.sums):
            return False
        line = QuoteLine(row.number, description, stated=stated)
        if not re.search(r"\b(on|for|off|sobre|en|em|para|no|na)\b", plain(description)):
            line = line._replace(amount=round(-share * sum_of(self.lines), 2))
            self.warnings.append(
                say("Row {0} gives only a percentage. It is taken off the lines above it.", row.number)
            )
        self.lines.append(line)
        if self._option:
            self.options[row.number] = self._option
        return True

    def _add_sum(self, row: Row, texts: list[str], itemised: bool, priced: bool) -> bool:
        for text in texts[:3]:
            label = plain(text)
            kind: Literal["subtotal", "total", "tax"]
            if not itemised and words.REMARK.search(label) and (self.sums or words.TOTAL.match(label)):
                self.warnings.append(
                    say("Row {0} (“{1}”) is taken for a remark, so it is not counted.", row.number, text[:60])
                )
                return True
            if (
                words.TAX.fullmatch(label)
                or words.SALES_TAX.match(label)
                or (not itemised and words.names_a_tax(label))
            ):
                kind = "tax"
            elif itemised or words.DISCOUNT.fullmatch(label) or words.CARRIAGE.fullmatch(label):
                continue
            elif words.SUBTOTAL.search(label) or (words.TOTAL.search(label) and words.LIST.search(label)):
                kind = "subtotal"
            elif words.TOTAL.search(label):
                kind = "total"
            else:
                continue
            self._sum_after(row, kind, text)
            return True
        if priced and not texts and not itemised and not self.prices.table.cell(row, "part") and self.lines:
            amount = self.prices.of(row, "amount")
            if amount is not None:
                self.sums.append(Sum(row.number, "subtotal", "", amount, self._option))
                return True
        return False

    def _sum_after(self, row: Row, kind: Literal["subtotal", "total", "tax"], label: str) -> None:
        """The figure is the last of those that follow the label. Later labels start remarks."""
        figures: list[int] = []
        for column in range(row.cells.index(label) + 1, len(row.cells)):
            if self.prices.is_number(row.cells[column]) and "%" not in row.cells[column]:
                figures.append(column)
            elif row.cells[column] == "%":
                del figures[-1:]  # It was the rate.
            elif row.cells[column] and figures:
                if figures == [self.prices.table.columns.get("quantity")] and column == figures[0] + 1:
                    continue  # It is the count's unit.
                if any(map(self.prices.is_number, rest := row.cells[column:])):
                    remark = " ".join(filter(None, rest))[:200]
                    self.warnings.append(
                        say("Row {0} also states “{1}”, which is not used.", row.number, remark)
                    )
                break
        columns = self.prices.table.columns
        if not figures and self.prices.is_number(row.cell(columns.get("amount"))):
            figures = [columns["amount"]]  # The amounts stand left of the descriptions.
        is_a_count = figures == [columns.get("quantity")] and self._sum_column not in (None, *figures)
        if is_a_count or not figures:
            self.notes.append(row)
            return
        # Beside one-off charges or another term's prices, each column has its own total.
        is_shared = "upfront" in columns or words.term_months_of(self.prices.table.title("unit_price"))
        own = columns.get("amount", columns.get("unit_price") if is_shared else None)
        column = self._sum_column = own if own in figures else figures[-1]
        self.sums.append(
            Sum(row.number, kind, printable(label)[:200], self.prices.number(row.cells[column]), self._option)
        )

    def _add_note(self, row: Row, texts: list[str]) -> None:
        self.notes.append(row)
        if not texts:
            return
        table, label = self.prices.table, plain(texts[0])
        is_late = len(texts) == 1 and self.sums and self.sums[-1].kind == "total"
        if words.ALTERNATIVE.match(label):
            self._option, self._group = printable(texts[0])[:200], ""
        elif is_late and (words.EXTRAS.fullmatch(label) or self._group.endswith(" (optional)")):
            self._group = f"{printable(texts[0])[:180]} (optional)"
        elif len(texts) == 1 and (texts[0] != table.cell(row, "description") or words.OPTIONAL.search(label)):
            self._group = printable(texts[0])[:200]
        elif self.lines and not self.sums:
            self.warnings.append(
                say(
                    "Row {0} (“{1}”) has no quantity or price, so it is not a line.",
                    row.number,
                    texts[0][:60],
                )
            )

    def _add_line(self, row: Row, description: str, stated: dict[str, str], said: list[str]) -> None:
        table, label = self.prices.table, plain(description)
        quantity, unit_price, amount, doubt = self.prices.line(row)
        last = self.sums[-1] if self.sums else None
        # A box of sums may stand under the unit prices, and its charges with it.
        if (
            amount is None
            and unit_price
            and "quantity" not in stated
            and self._sum_column == table.columns.get("unit_price", -1)
        ):
            amount, unit_price, doubt = unit_price, None, ""
        if self.late and last and last.kind == "tax":
            last = next(x for x in reversed(self.sums) if x.kind != "tax")
        after_total = last and last.kind == "total" and all(line.row < last.row for line in self.lines[-1:])
        is_bare = "quantity" in table.columns and "quantity" not in stated and unit_price is None
        if after_total and is_bare and not words.OPTIONAL.search(label):
            self.notes.append(row)
            amount = -abs(amount) if amount and words.DISCOUNT.fullmatch(label) else amount
            late = QuoteLine(row.number, description, amount=amount, stated=stated)
            self.late.append((late, warning := follows_the_total(late)))
            self.warnings.append(warning)
            return
        if last and last.kind == "subtotal" and amount == 0 and quantity is None and unit_price is None:
            return  # a form's empty "Shipping: 0"
        margin = row.cell(0) if 0 not in table.columns.values() and not table.header.cell(0) else ""
        self._group = printable(
            stated.get("category") or (margin if margin[:1].isalpha() else "") or self._group
        )
        line = QuoteLine(
            row=row.number,
            description=description,
            quantity=quantity,
            unit_price=unit_price,
            amount=amount,
            group=self._group[:200],
            component=bool(self.lines)
            and "name" in table.columns
            and "name" not in stated
            and "description" in stated,
            stated=stated,
            doubt=doubt,
            basis=_basis(table, stated),
            nested=bool(
                self.lines and re.fullmatch(r"\d{1,3}(\.0*[1-9]\d?)+", margin or stated.get("name", ""))
            ),
        )
        line = with_span(line, self.prices, row, self.term_months)
        line = paid_once(line) if _says_once(line, last) else line
        amount = line.amount
        if not amount and any(map(words.INCLUDED.fullmatch, said)):
            line = line._replace(state="included", amount=Decimal(0), unit_price=Decimal(0), doubt="")
        elif not amount and any(map(words.NOT_NEEDED.fullmatch, said)):
            line = line._replace(state="not_applicable", doubt="")
        elif any("op" in text and words.OPTIONAL.search(text) for text in (label, plain(self._group))):
            line = line._replace(state="optional")
            self.warnings.append(
                say("Row {0} (“{1}”) is optional, so it is not in the total.", row.number, description)
            )
        elif amount and amount > 0 and (words.DISCOUNT.fullmatch(label) or _is_less(label, stated)):
            line = line._replace(amount=-amount, unit_price=unit_price and -unit_price)
            self.warnings.append(unsigned(row.number))
        if upfront := self.prices.of(row, "upfront"):
            doubt = say(
                "It also states {0} under “{1}”. Add that as a line of its own.",
                upfront,
                table.title("upfront"),
            )
            line = line._replace(doubt=doubt)
        line = calculators.as_meant(line, self.prices, row)
        if own := words.ALTERNATIVE.match(label) or words.ALTERNATIVE.match(
            plain(stated.get("category", ""))
        ):
            self.options[row.number] = own[0].title()
        elif self._option and not (after_total and last and last.option == self._option):
            self.options[row.number] = self._option
        else:
            self._option = ""
        self.lines.append(line)


def follows_the_total(line: QuoteLine) -> str:
    return say("Row {0} (“{1}”) follows the total, so it is not counted.", line.row, line.description)


def unsigned(row: int) -> str:
    return say("Row {0} is a discount written without a sign. It is subtracted.", row)


def _basis(table: Table, stated: dict[str, str]) -> tuple[str, ...]:
    prices = [key for key in words.PRICES if key in stated and key != "monthly"]
    suffixes = [stated[key].replace(digits_of(stated[key]), "") for key in prices]
    return (stated.get("every", ""), stated.get("per", ""), *suffixes, *map(table.title, prices))


def _says_once(line: QuoteLine, above: Sum | None) -> bool:
    """A line's own words outrank the title of a monthly column, but not a period beside its price."""
    said, group = plain(line.description), plain(line.group)
    find = words.ONE_OFF.search if above and words.MONTHLY.search(plain(above.label)) else words.ONE_OFF.match
    if line.months or not (find(said) or words.ONCE.search(f"{said} {group}")):
        return False
    return not words.MONTHLY.search(plain(" ".join(line.stated.values())))


def _is_less(label: str, stated: dict[str, str]) -> bool:
    return "quantity" not in stated and label.startswith(("less ", "menos "))


def _is_worded(prices: list[str]) -> bool:
    return any(words.INCLUDED.fullmatch(text) or words.NOT_NEEDED.fullmatch(text) for text in prices)


def is_latin(table: Table) -> bool:
    return bool(words.LATIN.search(plain(" ".join(table.header.cells))))


def proven_mark(table: Table, rows: list[Row]) -> str | None:
    prices, english = Prices(table, None), not is_latin(table)
    keys = table.columns.keys() & {*words.PRICES, "quantity"}
    cells = [prices.digits(table.cell(row, key), key) for row in rows for key in keys]
    if mark := decimal_mark(cells):
        return mark
    others = (
        cell for row in rows[:_SAMPLED_ROWS] for cell in row.cells[max(table.columns.values(), default=0) :]
    )
    if mark := decimal_mark([*cells, *filter(_WITH_CENTS, others)]):
        return mark
    # In English 85,000 has one meaning. 310.500 still has two, since it may be pasted from elsewhere.
    written = [cell for cell in cells if type(cell) is str and prices.is_number(cell)]
    plain_english = all(re.fullmatch(r"\D*\d+(,\d{3})*\D*", cell) for cell in written)
    return "." if english and plain_english and table.sheet.separator != ";" else None
