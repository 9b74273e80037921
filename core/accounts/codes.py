"""Random secrets, and the digests that are stored in their place."""

import hashlib
import secrets

# No 0, o, 1, l or i, which are misread. Sixteen of these carry 79 bits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def readable() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(4))


def digest(text: str) -> str:
    """A fast hash is enough for a secret that is random. Never use it for a password that someone chose."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
