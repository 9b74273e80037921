"""Microsoft's compound file, which is the container of both an xls workbook and an Outlook mail."""

import io

import olefile

MAGIC = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
PROPERTY = "__substg1.0_"
"""Starts the name of each stream of a mail's properties."""
_SMALLEST_SECTOR_BYTES = 512


def opened(content: bytes) -> olefile.OleFileIO:
    """A damaged file may raise any exception."""
    # The library would follow a loop for as many sectors as the header claims.
    if int.from_bytes(content[44:48], "little") * _SMALLEST_SECTOR_BYTES > len(content):
        raise ValueError("The allocation table is larger than the file.")
    return olefile.OleFileIO(io.BytesIO(content), raise_defects=olefile.DEFECT_INCORRECT)


def is_outlook_mail(content: bytes) -> bool:
    """A mail may hold a workbook and a workbook a mail, so the names at the top decide."""
    if not content.startswith(MAGIC) or PROPERTY.encode("utf-16-le") not in content:
        return False
    try:
        return any(entry.name.startswith(PROPERTY) for entry in opened(content).root.kids)
    except Exception:  # Reading it then says that it is damaged.
        return True
