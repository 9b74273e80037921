"""How wide a text will be, without laying it out."""

from functools import lru_cache

_WIDTHS_EM = (("iljI.,:;'|!ft/ \N{NO-BREAK SPACE}", 0.3), ("r-()", 0.36), ("mwMW%@", 0.95))
_FIRST_IDEOGRAPH = "\u2e80"


@lru_cache(maxsize=4096)
def width_em(text: str) -> float:
    """About its width in bold Liberation Sans."""
    return sum(map(_letter_em, text))


def _letter_em(letter: str) -> float:
    if letter >= _FIRST_IDEOGRAPH:
        return 1.0
    return next((em for letters, em in _WIDTHS_EM if letter in letters), 0.74 if letter.isupper() else 0.59)
