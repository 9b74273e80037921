"""The scorecard's sections. Each module has `build(cells) -> Section | None`."""
