"""A script: a PDF or a picture on standard input, its words with their boxes as JSON on standard output.

Given a page's number, it draws that page as a JPEG instead. Given 0, it gives each page's size and no words.

Like a workbook, it gets a process of its own with a memory limit, and imports nothing of the project.
"""

import io
import json
import os
import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from statistics import median, median_low
from typing import Any

MAX_MEMORY_BYTES = 1536 * 2**20
MAX_PAGES = 200
MAX_SCANNED_PAGES = 12
MAX_WORDS = 200_000
_WATERMARK_PT = 36
_LONG_SIDE_PX = 3300
"""300 dots an inch on a letter page, which is what the OCR engine was trained on."""
_SHOWN_PX = 1500
_PAGE_PT = 792
_DESCENDING = set("gjpqyç()@Q,")
_LONGEST_STROKE_PX = 85

Box = tuple[str, float, float, float, float]
"""Text, with any space that the file writes after it, then left, top, right and bottom, in points."""


class Refused(Exception):
    pass


def _is_content(item: dict[str, Any]) -> bool:
    """Watermarks are slanted or huge, and their letters would fall between a row's own."""
    return bool(abs(item["matrix"][1]) <= 0.05 * abs(item["matrix"][0]) and item["size"] < _WATERMARK_PT)


def _is_spaced(word: dict[str, Any], spaces: set[tuple[int, int]]) -> bool:
    return any((round(word["top"]), round(word["x1"]) + slack) in spaces for slack in (-1, 0, 1))


def _pdf(content: bytes) -> Any:
    import pypdfium2

    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        raise Refused("password" if "password" in str(error).lower() else "damaged") from None


def _picture(content: bytes, long_side_px: int) -> Any:
    from PIL import Image, ImageOps

    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGB")
    return ImageOps.contain(picture, (long_side_px, long_side_px))


def _sizes(kind: str, content: bytes) -> list[tuple[float, float]]:
    if kind != "pdf":
        return [_picture(content, _PAGE_PT).size]
    pdf = _pdf(content)
    return [pdf.get_page_size(index) for index in range(min(len(pdf), MAX_PAGES))]


def _draw(kind: str, content: bytes, number: int) -> None:
    if kind == "pdf":
        page = _pdf(content)[number - 1]
        picture = page.render(_SHOWN_PX / max(page.get_size())).to_pil().convert("RGB")
    else:
        picture = _picture(content, _SHOWN_PX)
    picture.save(sys.stdout.buffer, "JPEG", quality=85)


def _pdf_pages(content: bytes) -> list[dict[str, Any]]:
    import pdfplumber
    from pdfplumber.utils.text import extract_words

    drawn = _pdf(content)
    if len(drawn) > MAX_PAGES:
        raise Refused("long")
    pages: list[dict[str, Any]] = []
    with pdfplumber.open(io.BytesIO(content)) as pdf:
        for page in pdf.pages:
            found = extract_words(
                list(filter(_is_content, page.chars)), x_tolerance_ratio=0.17, y_tolerance=2
            )
            spaces = {(round(x["top"]), round(x["x0"])) for x in page.chars if x["text"].isspace()}
            words = [
                (x["text"] + " " * _is_spaced(x, spaces), x["x0"], x["top"], x["x1"], x["bottom"])
                for x in found
            ]
            covered = (
                max((x["width"] * x["height"] for x in page.images), default=0) / page.width / page.height
            )
            # A scan may carry a stamp or a footer as text.
            scanned = covered > 0.5 and len(words) < 20
            pages.append({"size": (page.width, page.height), "words": words, "scanned": scanned})
            page.close()
            if sum(len(each["words"]) for each in pages) > MAX_WORDS:
                raise Refused("long")
    if sum(page["scanned"] for page in pages) > MAX_SCANNED_PAGES:
        raise Refused("long scan")
    for number, each in enumerate(pages):
        if each["scanned"]:
            picture = drawn[number].render(_LONG_SIDE_PX / max(each["size"]), grayscale=True).to_pil()
            each["words"] = _recognised(picture, max(each["size"]) / max(picture.size))
    return pages


def _picture_pages(content: bytes) -> list[dict[str, Any]]:
    picture = _picture(content, _LONG_SIDE_PX).convert("L")
    pt_per_px = _PAGE_PT / _LONG_SIDE_PX
    size = [side * pt_per_px for side in picture.size]
    return [{"size": size, "words": _recognised(picture, pt_per_px), "scanned": True}]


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


def _recognised(picture: Any, pt_per_px: float) -> list[Box]:
    if not shutil.which("tesseract"):
        raise Refused("no ocr")
    installed = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True).stdout.split()
    languages = "+".join(each for each in ("eng", "spa", "por") if each in installed)
    page = io.BytesIO()
    _straightened(picture).save(page, "PPM")
    table = subprocess.run(
        ["tesseract", "-", "-", "-l", languages, "--psm", "6", "--dpi", "300", "tsv"],
        input=page.getvalue(),
        capture_output=True,
        check=True,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
    ).stdout.decode()
    lines: dict[tuple[str, ...], list[Box]] = {}
    for row in table.splitlines()[1:]:
        _, _, *line, _, left, top, across, down, _, text = row.split("\t")
        x, y = int(left) * pt_per_px, int(top) * pt_per_px
        if text := _without_specks(text):
            box = text, x, y, x + int(across) * pt_per_px, y + int(down) * pt_per_px
            lines.setdefault(tuple(line), []).append(box)
    return list(_on_baselines(list(lines.values())))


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


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    content, (kind, *page) = sys.stdin.buffer.read(), sys.argv[1:]
    try:
        if not page:
            print(json.dumps(_pdf_pages(content) if kind == "pdf" else _picture_pages(content)))
        elif number := int(page[0]):
            _draw(kind, content, number)
        else:
            print(json.dumps(_sizes(kind, content)))
    except Refused as refusal:
        print(json.dumps(str(refusal)))
    except MemoryError:
        print('"long"')


if __name__ == "__main__":
    main()
