"""One spelling for an accelerator, however a benchmark labels it."""

import re
from functools import lru_cache

_FORM_FACTORS = {"pcie", "nvl", "sxm"}
_MAKERS = {"nvidia", "amd", "instinct", "intel", "geforce", "virtualized"}


@lru_cache(maxsize=256)
def hardware_name(label: str) -> str | None:
    """The name runs to its model number and form factor. What follows is memory, an engine or a cluster."""
    words = [w for w in re.findall(r"[a-z0-9]+", label.lower().rpartition(":")[2]) if w not in _MAKERS]
    end = next((i for i, word in enumerate(words, 1) if not word.isalpha()), len(words))
    return "-".join(words[:end] + [word for word in words[end:] if word in _FORM_FACTORS]) or None
