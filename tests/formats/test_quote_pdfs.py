"""One invented quote, as different programs and scanners save it."""

import base64
import io

import pypdfium2
import pytest
import weasyprint
from PIL import Image

from formats.documents.pages import page_jpeg
from formats.reading import read_file
from formats.source import Source
from tests.formats.test_quote_doubts import page
from tests.formats.test_quote_layouts import ITEMS
from tests.formats.test_quotes_as_sent import needs_ocr

QUOTE = page([*ITEMS, "Total|||$616,000.00"])
LINES = [("GPU server", 2, 600_000), ("Rack", 1, 16_000)]
TERMS = "<p>" + "Prices hold for thirty days and delivery follows the order. " * 4


def saved(html, **options):
    return weasyprint.HTML(string=f"<style>* {{ font-family: sans-serif }}</style>{html}").write_pdf(
        **options
    )


def lines_of(content, name="q.pdf"):
    quote = read_file(name, content)
    assert quote.reconciled
    return [(x.description, x.quantity, x.amount) for x in quote.items]


def pictured(html, turn=0, height_share=1):
    picture = pypdfium2.PdfDocument(saved(html))[0].render(3).to_pil()
    picture = picture.crop((0, 0, picture.width, int(picture.height * height_share)))
    picture.rotate(turn, expand=True).save(png := io.BytesIO(), "PNG")
    return (
        f"<img style='width: 100%' src='data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}'>"
    )


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_turned_page_is_read_and_shown_upright(turn):
    pdf = pypdfium2.PdfDocument(saved(QUOTE))
    pdf[0].set_rotation(turn)
    pdf.save(turned := io.BytesIO())
    assert lines_of(turned.getvalue()) == LINES
    [[shown_turn]] = [sheet["turns"] for sheet in read_file("q.pdf", turned.getvalue()).opened]
    shown = Image.open(io.BytesIO(page_jpeg(Source("q.pdf", turned.getvalue()), 1, shown_turn))).convert("L")
    _, top, _, bottom = shown.point(lambda x: x < 128).getbbox()
    assert top < bottom < shown.height / 3 < shown.width < shown.height


def test_letters_that_are_printed_twice_count_once():
    layers = (f"<div style='position: absolute; width: 100%; left: {x}pt'>{QUOTE}</div>" for x in (0, 0.3))
    assert lines_of(saved("".join(layers))) == LINES


def test_text_that_the_next_cell_hides_is_no_part_of_its_figure():
    style = "<style>table { table-layout: fixed } td { white-space: nowrap; overflow: hidden }</style>"
    long = QUOTE.replace("GPU server", "GPU server with 8 accelerators and 2048 GB of memory and 30 TB")
    assert [line[1:] for line in lines_of(saved(style + long))] == [line[1:] for line in LINES]


def test_what_is_typed_into_a_form_is_read():
    fields = QUOTE
    for figure in ("$300,000.00", "$600,000.00", "$616,000.00"):
        fields = fields.replace(figure, f"<input style='width: 90pt; border: 0' value='{figure}'>")
    assert lines_of(saved(fields, pdf_forms=True)) == LINES


def test_bytes_after_the_end_are_no_damage():
    assert lines_of(saved(QUOTE) + b"\0" * 4096) == LINES


@pytest.mark.slow
@pytest.mark.parametrize(
    ("before", "turn", "height_share"),
    [("<small>Scanned 2026-11-02</small>", 0, 0.9), ("", 180, 0.9), (TERMS, 0, 0.4)],
    ids=["stamped", "upside down", "pasted into a letter"],
)
def test_prices_in_a_picture_are_read_whatever_text_is_beside_it(before, turn, height_share):
    needs_ocr()
    assert lines_of(saved(before + pictured(QUOTE + TERMS, turn, height_share))) == LINES


@pytest.mark.slow
def test_a_typewriters_commas_do_not_split_a_scans_figures():
    needs_ocr()
    rows = ["QTY  DESCRIPTION        EACH       TOTAL", "  2  GPU SERVER    84,500.00  169,000.00"]
    rows += ["  3  SWITCH         6,250.00   18,750.00", "     TOTAL                    187,750.00"]
    html = "<pre style='font: 12pt/2 Liberation Mono'>{}</pre>".format("\n".join(rows))
    picture, saved = (
        pypdfium2.PdfDocument(weasyprint.HTML(string=html).write_pdf())[0].render(3),
        io.BytesIO(),
    )
    picture.to_pil().save(saved, "PNG")
    quote = read_file("q.png", saved.getvalue())
    assert ([(x.amount, x.doubt) for x in quote.items], quote.reconciled) == (
        [(169_000, ""), (18_750, "")],
        True,
    )
