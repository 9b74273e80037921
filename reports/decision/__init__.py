"""The decision in two pages, which the overview, the scorecard and the TCO report all open on."""
