"""One row's quantity, net price and amount."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import permutations

from formats.quotes.currencies import without_currency
from formats.quotes.words import PRICES, percentage_in
from formats.tables import Ambiguous, Row, Table, Typed, read_decimal
from tco.words import say

LARGEST = Decimal(10**15)
_MOST_FIGURES = 8
_PERIOD = re.compile(
    r"(?i)(?<=.)(/|\bper |\bpor )\s*[^\W\d][^\d]*$|\s(each|ea|c/u)$|(?<=\d)[.,/]-$| @ [^\W\d].*"
)
_MARKED = re.compile(r"(?<=\d[.,]\d\d) ?(T|\*+|\+ ?(IVA|VAT|IGV|[Tt]ax))$")
"""As taxed, as before tax, or for a footnote."""
_LOTS = re.compile(r"(?i)(?:per |por |/ ?)?(100|1[.,]?000|millar|milheiro)(?:\.0| [^\W\d]+)?")
_BARE = re.compile(r"[0-9.,]*").fullmatch
_NOISE = re.compile(r"[.,][0-9]{0,6}(?:9{6,}|0{6,})[0-9]{1,2}$").search
_COUNTED = re.compile(r"(?i)x ?(.+)|([\d., ]+?) ?(x|[^\W\d]{2,}\.?)")


def digits_of(cell: str, key: str = "") -> str:
    """`US$ 2.50/hr` as `2.50`, and a quantity's `20 TB` as `20`."""
    if isinstance(cell, Typed) or len(cell) > 80 or _BARE(cell):
        return cell
    if key in ("quantity", "months"):
        counted = _COUNTED.fullmatch(cell)
        return (counted[1] or counted[2]) if counted else cell
    figure = _MARKED.sub("", without_currency(cell)).replace("(-)", "-")
    figure = f"-{figure[:-2]}" if figure.endswith("CR") else figure
    return figure if _BARE(figure) else _PERIOD.sub("", figure).rstrip().removesuffix("%").strip()


def is_whole(number: Decimal) -> bool:
    """`number % 1` raises past 28 digits, which a product or a ratio can have."""
    return number == number.to_integral_value()


def agree(stated: Decimal, computed: Decimal, roundings: Decimal | int = 1) -> bool:
    """To within the rounding of each price to the cent, or of the result to a whole number."""
    slack = Decimal("0.005") * (abs(Decimal(roundings)) + 1)
    return abs(stated - computed) <= slack or (is_whole(stated) and abs(stated - computed) <= Decimal("0.5"))


def shares_in(cells: list[str]) -> list[Decimal]:
    """A workbook stores 5% as 0.05."""
    shares = [percentage_in(x) for x in cells if len(x) < 9 and "%" in x]
    shares += [Decimal(x) for x in cells if isinstance(x, Typed) and x.startswith("0.")]
    return list(filter(None, shares))


def _either(digits: str) -> Decimal | Ambiguous | None:
    try:
        return read_decimal(digits)
    except Ambiguous as two_meanings:
        return two_meanings.with_traceback(None)
    except ValueError:
        return None


@dataclass
class Prices:
    table: Table
    mark: str | None
    ambiguous: list[Ambiguous] = field(default_factory=list)
    """Every number met that could mean two things."""

    _digits: dict[tuple[str, str], str] = field(default_factory=dict)
    _numbers: dict[str, Decimal | Ambiguous | None] = field(default_factory=dict)

    def digits(self, cell: str, key: str = "") -> str:
        """`digits_of`, worked out once. Every step of reading a row asks again."""
        if not cell or isinstance(cell, Typed):
            return cell
        known = cell, key if key in ("quantity", "months") else ""
        return self._digits.get(known) or self._digits.setdefault(known, digits_of(*known))

    def is_number(self, cell: str, key: str = "") -> bool:
        return bool(cell) and self._read(self.digits(cell, key)) is not None

    def number(self, cell: str, key: str = "") -> Decimal | None:
        number = self._read(self.digits(cell, key)) if cell else None
        if isinstance(number, Ambiguous):
            if self.mark is None:
                self.ambiguous.append(number)
                return None
            number = number.meanings[self.mark]
        if number is None or abs(number) > LARGEST:
            return None
        # A program that writes a float whole leaves binary noise: 53148200.699999996.
        return Decimal(f"{float(number):.15g}") + 0 if len(cell) > 16 and _NOISE(cell) else number

    def _read(self, digits: str) -> Decimal | Ambiguous | None:
        if isinstance(digits, Typed):
            return _either(digits)
        if digits not in self._numbers:
            self._numbers[digits] = _either(digits)
        return self._numbers[digits]

    def of(self, row: Row, key: str) -> Decimal | None:
        cell = self.table.cell(row, key)
        return None if key in PRICES and cell.endswith("%") else self.number(cell, key)

    def line(self, row: Row) -> tuple[Decimal | None, Decimal | None, Decimal | None, str]:
        """Quantity, net unit price, amount, and any doubt about them. A stated amount is never changed."""
        quantity, amount = self.of(row, "quantity"), self.of(row, "amount")
        net, unit, listed = (self.of(row, key) for key in ("net_price", "unit_price", "list_price"))
        if self.table.cell(row, "net_price") or self.table.cell(row, "unit_price"):
            listed = None  # "TBD" under the net price doesn't make the list price the offer
        if lot := _LOTS.fullmatch(self.table.cell(row, "per")):
            size = 100 if lot[1] == "100" else 1000
            net, unit, listed = (None if price is None else price / size for price in (net, unit, listed))
        gross = unit if unit is not None else listed
        count = quantity if "quantity" in self.table.columns else Decimal(1)
        nets = [net] if net is not None else self._discounted(row, gross, count)
        nets = [x for x in nets if abs(x) <= LARGEST]
        if amount is not None:
            return self._checked(row, quantity, nets, gross, amount)
        if len(nets) != 1 or self.table.cell(row, "amount").strip("-– "):
            return quantity, nets[0] if len(nets) == 1 else None, None, ""
        if count is None:
            return None, nets[0], None, say("It has a price but no quantity.")
        if abs(count * nets[0]) > LARGEST:
            return quantity, nets[0], None, ""
        doubt = ""
        if net is None and listed is not None and not self.table.cell(row, "discount"):
            doubt = (
                say("Only a list price is given.")
                if {"net_price", "unit_price"} & {*self.table.columns}
                else ""
            )
        elif net is not None and count > 1 and net > (self.of(row, "list_price") or gross or net):
            doubt = say("The net price is above the list price, so it may be for the whole line.")
        return quantity, nets[0], count * nets[0], doubt

    def _checked(
        self, row: Row, quantity: Decimal | None, nets: list[Decimal], gross: Decimal | None, amount: Decimal
    ) -> tuple[Decimal | None, Decimal | None, Decimal, str]:
        if not nets or quantity is None:
            return quantity, nets[0] if len(nets) == 1 else None, amount, ""
        months = self.of(row, "months") or 1
        for price in [
            *nets,
            *([gross] if gross is not None and "net_price" not in self.table.columns else []),
        ]:
            if any(
                agree(amount, count * price, count * (not is_whole(price)))
                for count in (quantity, quantity * months)
            ):
                return quantity, price, amount, ""
        if (
            self.table.columns.keys().isdisjoint({"net_price", "unit_price", "discount"})
            and 0 < amount < quantity * nets[0]
        ):
            return quantity, None, amount, ""  # a list price beside a net amount
        for share in shares_in(row.cells):  # Whatever its title, one that fits is the discount.
            if agree(amount, quantity * nets[0] * (1 - share), quantity):
                return quantity, nets[0] * (1 - share), amount, ""
        if 0 < amount < quantity * nets[0] and self._is_reduced(row, quantity, amount):
            return quantity, round(amount / quantity, 6).normalize() + 0, amount, ""
        doubt = say("It states {0} where {1} x {2} is {3}.", amount, quantity, nets[0], quantity * nets[0])
        return quantity, nets[0], amount, doubt

    def _is_reduced(self, row: Row, quantity: Decimal, amount: Decimal) -> bool:
        """Whether any of the row's prices, less any of its other figures, gives the amount."""
        columns = self.table.columns
        taken = {0, *(columns.get(key) for key in ("quantity", "amount", "months"))}
        quiet, cells = replace(self, ambiguous=[]), enumerate(row.cells[:60])
        figures = {at: abs(x) for at, cell in cells if at not in taken and (x := quiet.number(cell))}
        for (at, price), (_, off) in permutations(list(figures.items())[-_MOST_FIGURES:], 2):
            # A list price may be for the whole line.
            for whole in (quantity * price, *[price] * (at == columns.get("list_price"))):
                nets = (whole - off, whole - quantity * off, whole * (1 - off / 100), whole * (1 - off))
                if any(agree(amount, net, quantity) for net in nets):
                    return True
        return False

    def _discounted(self, row: Row, gross: Decimal | None, count: Decimal | None) -> list[Decimal]:
        """Each net price that the discount could mean: a bare 10 may be a percentage or money."""
        cell, off = self.table.cell(row, "discount"), self.of(row, "discount")
        if gross is None or (off is None and re.search(r"\d", cell)):
            return []
        if not off:
            return [gross]
        off = abs(off)
        if isinstance(cell, Typed) and off < 1:  # how a workbook stores a percentage
            return [gross - gross * off]
        if "%" in cell + self.table.title("discount"):
            return [gross - gross * off / 100]
        money = [gross - off, gross - off / (count or 1)]
        percentage = [gross - gross * off / 100] if off <= 100 and without_currency(cell) == cell else []
        whole = [Decimal(0)] * (isinstance(cell, Typed) and off == 1)
        return list(dict.fromkeys([*percentage, *money, *whole]))
