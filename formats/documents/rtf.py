"""Outlook often keeps a mail's HTML only inside RTF (MS-OXRTFEX).

The libraries that take it out, RTFDE and rtfparse, are copyleft or depend on packages that are.
"""

import re

_TOKEN = re.compile(r"(?s)\\([a-z]+)(-?\d{1,9})? ?|((?:\\'[0-9a-fA-F]{2})+)|\\(.)|([{}])|([^\\{}\r\n]+)")
_CHARACTERS = {
    "par": "\n", "line": "\n", "tab": "\t", "endash": "–", "emdash": "—", "bullet": "•", "lquote": "‘",
    "rquote": "’", "ldblquote": "“", "rdblquote": "”", "~": " ", "_": "-", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
_NOT_TEXT = ("*", "fonttbl", "colortbl", "stylesheet", "pict")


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
