"""Tells whether two spellings are one name."""

import unicodedata


def plain(text: str) -> str:
    """Without case, accents, spacing and punctuation, which tell no two names apart."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))
