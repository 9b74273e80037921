"""The words in a picture of a page, by Tesseract."""

import io
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from statistics import fmean, median, median_low
from typing import Any

from formats.documents.lettering import Box

LONG_SIDE_PX = 3300
"""300 dots an inch on a letter page, which is what the engine was trained on."""
_DESCENDING = set("gjpqyç()@Q,")
_SPLIT_FIGURE = re.compile(r"[-(]?\D{0,3}\d[\d.,]*[.,] (\d{3}[.,])*\d\d\)?").fullmatch
"""A typewriter's comma is as wide as a digit, so the engine sees a space after it."""
_LONGEST_STROKE_PX = 85
_LEAST_CONFIDENCE = 70
"""Of 100. Upright print scores about 90, and print on its side or head under 50."""


def is_installed() -> bool:
    return bool(shutil.which("tesseract"))


def recognised(picture: Any, pt_per_px: float) -> tuple[list[Box], int]:
    """With the degrees, clockwise, by which the page was turned to read it."""
    picture = _straightened(picture)
    words, confidence = _words(picture, pt_per_px)
    if confidence < _LEAST_CONFIDENCE:
        found = re.search(r"Rotate: ([1-9]\d+)", _tesseract(picture, "--psm", "0", check=False))
        if found and (turn := int(found[1])):
            turned, better = _words(_straightened(picture.rotate(-turn, expand=True)), pt_per_px)
            return (turned, turn) if better > confidence else (words, 0)
    return words, 0


def _tesseract(picture: Any, *options: str, check: bool = True) -> str:
    page = io.BytesIO()
    picture.save(page, "PPM")
    return subprocess.run(
        ["tesseract", "-", "-", "--dpi", "300", *options],
        input=page.getvalue(),
        capture_output=True,
        check=check,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    ).stdout.decode()


def _straightened(picture: Any) -> Any:
    """Ink that is darker than its surroundings, turned until its rows are sharpest, without ruled lines."""
    import numpy as np
    from PIL import Image, ImageFilter

    paper = picture.reduce(16).filter(ImageFilter.MaxFilter(5)).resize(picture.size)
    evened = np.clip(np.asarray(picture, np.float32) / np.maximum(np.asarray(paper), 1) * 255, 0, 255)
    picture = Image.fromarray(evened.astype(np.uint8))
    ys, xs = np.nonzero(np.asarray(picture.reduce(3)) < 160)

    def sharpness(degrees: float) -> float:
        rows = np.round(ys - xs * np.tan(np.radians(degrees))).astype(int)
        return float(np.square(np.bincount(rows - rows.min(initial=0))).sum())

    pixels = np.array(
        picture.rotate(max(np.arange(-5, 5.01, 0.1), key=sharpness), Image.Resampling.BICUBIC, fillcolor=255)
    )
    ruled = np.zeros_like(pixels)
    for view, marks in ((pixels, ruled), (pixels.T, ruled.T)):
        # No letter is this long, so a run of ink is a table's rule, which would be read as a sign or a digit.
        edges = np.diff(np.pad(view < 190, ((0, 0), (1, 1))).astype(np.int8))
        for (row, start), (_, end) in zip(np.argwhere(edges == 1), np.argwhere(edges == -1), strict=True):
            if end - start > _LONGEST_STROKE_PX:
                marks[max(row - 3, 0) : row + 4, max(start - 3, 0) : end + 3] = 255
    return Image.fromarray(np.where(pixels > 190, 255, np.maximum(pixels, ruled)).astype(np.uint8))


def _without_specks(word: str) -> str:
    """Dust reads as punctuation. A comma may end a word, but nothing ends a figure."""
    word = word.strip(" |_‘’'`°~!;:·" if word[-2:-1].isdigit() else " |_‘’'`°~!·").lstrip(".,:;")
    if re.fullmatch(r"\(?[\d.,]+[.,]\d\d\)?[.,-]", word):
        word = word[:-1]
    # A comma and a point differ by a speck. In 7.987.20 only the last can be the decimal mark.
    if figure := re.fullmatch(r"(\D{0,3}\d{1,3}(?:([.,])\d{3})+)\2(\d\d\)?)", word):
        return re.sub("[.,]", "", figure[1]) + figure[2] + figure[3]
    return word if any(map(str.isalnum, word)) or word in ("$", "€", "£", "&") else ""


def _words(picture: Any, pt_per_px: float) -> tuple[list[Box], float]:
    """With the engine's mean confidence in them."""
    installed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True).stdout.split()
    languages = "+".join(each for each in ("eng", "spa", "por") if each in installed)
    lines: dict[tuple[str, ...], list[Box]] = {}
    before = ""
    confidences = []
    for row in _tesseract(picture, "-l", languages, "--psm", "6", "tsv").splitlines()[1:]:
        _, _, *line, _, left, top, across, down, confidence, text = row.split("\t")
        x, y = int(left) * pt_per_px, int(top) * pt_per_px
        own = lines.setdefault(tuple(line), [])
        end = x + int(across) * pt_per_px
        if own and _SPLIT_FIGURE(f"{before} {text}") and x - own[-1][3] < 1.5 * (end - x) / len(text):
            text, x = before + text, own.pop()[1]
        before = text
        if text := _without_specks(text):
            own.append((text, x, y, end, y + int(down) * pt_per_px))
            confidences.append(float(confidence))
    return list(_on_baselines(list(filter(None, lines.values())))), fmean(confidences or [0])


def _on_baselines(lines: list[list[Box]]) -> Iterator[Box]:
    """OCR gives a word the height of its own letters and any dust. A text PDF gives it that of its font."""
    tall = [x[4] - x[2] for line in lines for x in line if x[0][0].isupper() and not _DESCENDING & {*x[0]}]
    capital = median(tall or [7.0])
    for line in lines:
        own = [bottom - 0.28 * capital * bool(_DESCENDING & {*text}) for text, *_, bottom in line]
        shared = median_low(own)
        for (text, left, top, right, bottom), baseline in zip(line, own, strict=True):
            base = shared if top < shared - 0.3 * capital < bottom else baseline
            yield text, left, base - 1.1 * capital, right, base + 0.3 * capital
