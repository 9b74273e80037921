"""A PDF, a scan and a mail, from upload to ranking."""

import io
import shutil
from email.message import EmailMessage

import pypdfium2
import pytest
import weasyprint
from playwright.sync_api import expect

from procurement.models import Evaluation
from procurement.records import offers
from tests.browser.steps import evaluate, fill, look, press, sign_in
from tests.conftest import unavailable
from tests.procurement.building import person, small_rfp


def pdf(price):
    rows = [
        ("Description", "Qty", "Unit price", "Amount"),
        ("GPU server with 8x NVIDIA B200", "2", f"{price:,}.00", f"{2 * price:,}.00"),
        ("Network switch, 64 ports", "1", "40,000.00", "40,000.00"),
        ("Amount payable", "", "", f"{2 * price + 40_000:,}.00"),
    ]
    table = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    page = f"<style>td {{ padding: 8pt }}</style><p>Currency: USD<p>Incoterm: DDP<table>{table}</table>"
    return weasyprint.HTML(string=page).write_pdf()


def scan(price):
    picture = io.BytesIO()
    page = pypdfium2.PdfDocument(pdf(price))[0].render(3).to_pil()
    page.rotate(1, resample=3, fillcolor="white").save(picture, "PDF")
    return picture.getvalue()


def mail(price):
    message = EmailMessage()
    message["From"] = "sales@example.com"
    message.set_content(
        f"We can do two of the GPU server with 8x NVIDIA B200 at ${price:,} each.\n\n"
        f"- 1 x network switch, $40,000\n\nTogether that comes to USD {2 * price + 40_000:,}, DDP.\n"
    )
    return bytes(message)


def test_a_pdf_a_scan_and_a_mail_are_ranked_by_their_own_prices(page, finish_jobs, monkeypatch):
    if not shutil.which("tesseract"):
        unavailable("Tesseract is not installed")
    rfp, lead = small_rfp(), person("procurement")
    first = rfp.offers.get()
    offers.set_withdrawn(lead, first, True)
    page.set_viewport_size({"width": 1500, "height": 900})
    sign_in(page, "procurement")
    for key, make, price in (("pdf", pdf, 410_000), ("scan", scan, 390_000), ("mail", mail, 400_000)):
        page.goto(f"/rfps/{rfp.pk}/imports/")
        file = {"name": f"quote-{key}", "mimeType": "application/octet-stream", "buffer": make(price)}
        page.locator("input[type=file]").first.set_input_files(file)
        press(page, "Read")
        page.wait_for_url("**/imports/*/")
        finish_jobs()
        with monkeypatch.context() as patch:  # A web request reads no page.
            patch.delattr("formats.quotes.sources.read_pages")
            total = f"add up to USD {2 * price + 40_000:,}"
            expect(page.get_by_text(total)).to_be_visible(timeout=15_000)
            page.get_by_role("link", name="switch").click()
            expect(page.locator(".original .marked")).to_be_in_viewport()
            look(page, f"quote-{key}")
            included = ["storage", "software", "support", "engineering"]
            fill(page, {"vendor": f"Sender of the {key}", "id": key, "included": included})
            press(page, "Import the quote")
            expect(page.get_by_role("heading", name=f"Sender of the {key}", exact=True)).to_be_visible()
        offer = rfp.offers.get(key=key)
        stated = {name: first.spec[name] for name in ("system", "evidence")}
        offers.revise_offer(lead, offer, offer.spec | stated)
    press(page, "Overview")
    evaluate(page, finish_jobs)
    ranking = Evaluation.objects.get().result().ranking(rfp.workloads.get().key)
    assert [(each.offer, each.rank) for each in ranking] == [("scan", 1), ("mail", 2), ("pdf", 3)]
    hardware = [each.categories["hardware"].value / each.value("units") for each in ranking]
    assert hardware == pytest.approx([390_000, 400_000, 410_000])
