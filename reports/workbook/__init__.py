"""An evaluation as a workbook whose figures are live formulas, translated from the stored traces."""
