"""Text made fit to compare or to store."""

import unicodedata


def plain(text: str) -> str:
    """Without case, accents, spacing and punctuation, which tell no two names apart."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def folded(text: str) -> str:
    """Without case or accents, so that "queretaro" finds Querétaro."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return text.casefold()


def storable(text: str, nul: str = "?") -> str:
    """PostgreSQL refuses NUL and lone surrogates, in a row or in a query."""
    safe = text.replace("\0", nul).encode(errors="replace").decode()
    return text if safe == text else safe  # Words keep their parts.
