"""How copies of a model or a job pack into an offer's units."""

from dataclasses import dataclass

from tco.expression import Expr, ceil, floor


@dataclass(frozen=True)
class Packing:
    accelerators: Expr
    """Of one copy."""
    per_unit: Expr
    """Accelerators in one unit."""

    @property
    def _shares_a_unit(self) -> bool:
        # The layout is part of the order, so no simulation or workbook can flip this.
        return float(self.accelerators) <= float(self.per_unit)

    def units_for(self, copies: Expr) -> Expr:
        """Not rounded: a copy may take a part of a unit."""
        if self._shares_a_unit:
            return copies / floor(self.per_unit / self.accelerators)
        return copies * ceil(self.accelerators / self.per_unit)

    def whole_units_for(self, copies: Expr) -> Expr:
        """Of a whole number of copies."""
        return ceil(self.units_for(copies)) if self._shares_a_unit else self.units_for(copies)

    def fitting(self, units: Expr) -> Expr:
        if self._shares_a_unit:
            return units * floor(self.per_unit / self.accelerators)
        return floor(units / ceil(self.accelerators / self.per_unit))
