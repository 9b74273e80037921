"""Outlook often keeps a mail's HTML only inside compressed RTF (MS-OXRTFCP and MS-OXRTFEX)."""

import re
import struct
import zlib

_WINDOW_BYTES = 4096
# The format fixes what the window holds at the start.
_PRESET = (
    rb"{\rtf1\ansi\mac\deff0\deftab720{\fonttbl;}{\f0\fnil \froman \fswiss \fmodern \fscript \fdecor "
    rb"MS Sans SerifSymbolArialTimes New RomanCourier{\colortbl\red0\green0\blue0"
    b"\r\n"
    rb"\par \pard\plain\f0\fs20\b\i\u\tab\tx"
)
_TOKEN = re.compile(r"(?s)\\([a-z]+)(-?\d{1,9})? ?|((?:\\'[0-9a-fA-F]{2})+)|\\(.)|([{}])|([^\\{}\r\n]+)")
_CHARACTERS = {
    "par": "\n", "line": "\n", "tab": "\t", "endash": "–", "emdash": "—", "bullet": "•", "lquote": "‘",
    "rquote": "’", "ldblquote": "“", "rdblquote": "”", "~": " ", "_": "-", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
_NOT_TEXT = ("*", "fonttbl", "colortbl", "stylesheet", "pict")


def unpacked(stream: bytes) -> bytes:
    """Raises `ValueError` or `struct.error` for a damaged stream. It grows at most ninefold."""
    packed_bytes, size_bytes, kind, check = struct.unpack_from("<II4sI", stream)
    if kind == b"MELA":  # not compressed
        return stream[16:]
    packed = stream[16 : packed_bytes + 4]
    if kind != b"LZFu" or zlib.crc32(packed, 0xFFFFFFFF) ^ 0xFFFFFFFF != check:
        raise ValueError("The checksum differs.")
    text, at = bytearray(_WINDOW_BYTES) + _PRESET, 0
    while at < len(packed):
        flags, at = packed[at], at + 1
        for bit in range(8):
            if not flags >> bit & 1:
                text += packed[at : at + 1]
                at += 1
                continue
            offset, length = divmod(int.from_bytes(packed[at : at + 2]), 16)
            at += 2
            if not (back := (len(text) - offset) % _WINDOW_BYTES):
                return bytes(text[_WINDOW_BYTES + len(_PRESET) :][:size_bytes])
            for _ in range(length + 2):  # one at a time, since a run may overlap what it writes
                text.append(text[-back])
    raise ValueError("The end is missing.")


def html_in(rtf: bytes) -> str:
    """Empty unless the RTF was made from HTML."""
    if rb"\fromhtml1" not in rtf[:200]:
        return ""
    page = re.search(rb"\\ansicpg(\d+)", rtf[:200])
    encoding = f"cp{int(page[1])}" if page else "cp1252"
    parts: list[str] = []
    outer: list[tuple[bool, bool, int]] = []
    is_text, rtf_only, fallback_length, to_skip = True, False, 1, 0
    for token in _TOKEN.finditer(rtf.decode("latin-1")):
        word, number, escaped, symbol, brace, text = token.groups("")
        if brace == "{":
            outer.append((is_text, rtf_only, fallback_length))
        elif brace and outer:
            (is_text, rtf_only, fallback_length), to_skip = outer.pop(), 0
        elif word == "htmltag":
            is_text, rtf_only = True, False
        elif (word or symbol) in _NOT_TEXT:
            is_text = False
        elif word == "htmlrtf":
            rtf_only = number != "0"
        elif word == "uc":
            fallback_length = int(number or 1)
        elif not is_text or rtf_only:
            continue
        elif word == "u" and number:
            parts.append(chr(int(number) % 2**16))
            to_skip = fallback_length
        elif escaped or text:
            raw = bytes.fromhex(escaped.replace("\\'", "")) or text.encode("latin-1")
            parts.append(raw[to_skip:].decode(encoding, "replace"))
            to_skip = max(0, to_skip - len(raw))
        else:
            parts.append(_CHARACTERS.get(word or symbol, ""))
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
