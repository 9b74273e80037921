"""Bytes in, typed records and located problems out. Start at `formats.reading`."""
