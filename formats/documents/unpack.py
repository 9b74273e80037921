"""A script: a PDF or a picture on standard input, its words with their boxes as JSON on standard output.

Like a workbook, it gets a process of its own with a memory limit. After the kind of file comes the task:
`words`, `pictures` for the words with every large picture read afresh, `sizes`, or `draw` with a page's
number and its turn.
"""

import io
import json
import resource
import sys
from contextlib import suppress
from typing import Any

from formats.documents import lettering, ocr

MAX_MEMORY_BYTES = 1536 * 2**20
MAX_PAGES = 200
MAX_SCANNED_PAGES = 24
MAX_WORDS = 200_000
_SHOWN_PX = 1500
_PAGE_PT = 792
_FEWEST_WORDS = 20
_LEAST_PICTURED_SHARE = 0.15
_FEWEST_OUTLINES = 100

Page = dict[str, Any]


class Refused(Exception):
    pass


def _pdf(content: bytes) -> Any:
    import pypdfium2

    try:
        pdf = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        raise Refused("password" if "password" in str(error).lower() else "damaged") from None
    pdf.init_forms()
    return pdf


def _with_fields(pdf: Any, content: bytes) -> bytes:
    """What is typed into a form is no part of its pages until they are flattened."""
    if not pdf.formenv:
        return content
    for page in pdf:
        page.flatten()
    pdf.save(flat := io.BytesIO())
    return flat.getvalue()


def _picture(content: bytes, long_side_px: int) -> Any:
    from PIL import Image, ImageOps

    picture = ImageOps.exif_transpose(Image.open(io.BytesIO(content))).convert("RGBA")
    picture = ImageOps.contain(picture, (long_side_px, long_side_px))
    # What is transparent is mostly stored as black.
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("RGB")


def _sizes(kind: str, content: bytes) -> list[tuple[float, float]]:
    if kind != "pdf":
        return [_picture(content, _PAGE_PT).size]
    pdf = _pdf(content)
    return [pdf.get_page_size(index) for index in range(min(len(pdf), MAX_PAGES))]


def _draw(kind: str, content: bytes, number: int, turn: int) -> None:
    if kind == "pdf":
        page = _pdf(content)[number - 1]
        picture = page.render(_SHOWN_PX / max(page.get_size())).to_pil().convert("RGB")
    else:
        picture = _picture(content, _SHOWN_PX)
    picture.rotate(-turn, expand=True).save(sys.stdout.buffer, "JPEG", quality=85)


def _as_written(page: Any) -> Page:
    size, turn = (page.width, page.height), lettering.turn_of(page.chars)
    words = lettering.words_of(page.chars, size, turn)
    pictured = sum(x["width"] * x["height"] for x in page.images) / page.width / page.height
    # A scan may carry a stamp or a footer as text.
    height = size[turn % 180 == 0]
    is_bare = sum(0.1 < top / height < 0.9 for _, _, top, *_ in words) < _FEWEST_WORDS
    is_drawn = is_bare and (pictured > 0.5 or len(page.curves) > _FEWEST_OUTLINES)
    return {
        "size": size,
        "turn": turn,
        "words": words,
        "scanned": is_drawn or lettering.is_garbled(page.chars),
        "pictured": pictured > _LEAST_PICTURED_SHARE,
    }


def _pdf_pages(content: bytes, afresh: bool) -> list[Page]:
    import pdfplumber

    drawn = _pdf(content)
    if len(drawn) > MAX_PAGES:
        raise Refused("long")
    pages: list[Page] = []
    with pdfplumber.open(io.BytesIO(content := _with_fields(drawn, content))) as pdf:
        for page in pdf.pages:
            pages.append(_as_written(page))
            page.close()
            if sum(len(each["words"]) for each in pages) > MAX_WORDS:
                raise Refused("long")
    scans = [at for at, page in enumerate(pages) if page["scanned"] or (afresh and page["pictured"])]
    if len(scans) > MAX_SCANNED_PAGES:
        raise Refused("long scan")
    for at in scans:
        picture = _pdf(content)[at].render(ocr.LONG_SIDE_PX / max(pages[at]["size"]), grayscale=True)
        pages[at] = _scan(picture.to_pil(), pages[at]["size"])
    return pages


def _picture_pages(content: bytes) -> list[Page]:
    picture = _picture(content, ocr.LONG_SIDE_PX).convert("L")
    return [_scan(picture, [side * _PAGE_PT / ocr.LONG_SIDE_PX for side in picture.size])]


def _scan(picture: Any, size: list[float]) -> Page:
    if not ocr.is_installed():
        raise Refused("no ocr")
    words, turn = ocr.recognised(picture, max(size) / max(picture.size))
    return {"size": size, "turn": turn, "words": words, "scanned": True, "pictured": False}


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    content, (kind, task, *numbers) = sys.stdin.buffer.read(), sys.argv[1:]
    try:
        if task == "draw":
            _draw(kind, content, *map(int, numbers))
        elif task == "sizes":
            print(json.dumps(_sizes(kind, content)))
        else:
            print(
                json.dumps(
                    _pdf_pages(content, task == "pictures") if kind == "pdf" else _picture_pages(content)
                )
            )
    except Refused as refusal:
        print(json.dumps(str(refusal)))
    except MemoryError:
        print('"long"')


if __name__ == "__main__":
    main()
