"""Sections as a sealed PDF/A-3b. Needs no database."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.template import Context, Engine

from core.languages import TEMPLATE_BUILTINS, speaking
from formats.gc_pause import gc_paused
from reports import embedded
from reports.document import Section
from reports.overview import SUMMARY
from reports.rendering import printed_sections
from reports.scorecard import annex_sections, scorecard_sections
from reports.seal.keys import Identity
from reports.seal.signing import seal
from reports.sections.contents import build_sections
from tco.case import Case
from tco.problems import BadInput
from tco.results import Result
from tco.words import say

_ROOT = Path(__file__).resolve().parent.parent
# A wheel keeps the templates inside the `quotient` package; a checkout has them at its root.
ENGINE = Engine(
    dirs=[str(_ROOT / "quotient" / "templates"), str(_ROOT / "templates")],
    libraries={"cells": "reports.templatetags.cells"},
    builtins=TEMPLATE_BUILTINS,
)


def sealed_pdf(
    case: Case,
    result: Result,
    identity: Identity,
    *,
    title: str = say("Procurement scorecard"),
    sections: Sequence[Section] | None = None,
    status: embedded.Status = "draft",
    award: dict[str, Any] | None = None,
    for_bidder: bool = False,
    stored: embedded.Stored | None = None,
    contract: dict[str, Any] | None = None,
) -> bytes:
    """The whole scorecard, unless `sections` makes it another report on the same evaluation.

    One `for_bidder` embeds neither the case nor the result. A skimmed result needs `stored`.
    """
    chosen = scorecard_sections(case, result) if sections is None else sections
    if for_bidder:
        data = embedded.pack(case.rfp.title, embedded.NO_FIGURES, "issued")
    else:
        data = embedded.pack(
            case.rfp.title, stored or embedded.Stored.of(case, result), status, award, contract
        )
    context = {
        "title": title,
        "case": case,
        "result": result,
        "draft": status == "draft",
        "for_bidder": for_bidder,
        "attachment": embedded.NAME,
        "in_pdf": True,
        "has_summary": any(each.id == SUMMARY for each in chosen[:1]),
        "alone": len(chosen) == 1 and chosen[0].id == SUMMARY,
    }
    with speaking(case.rfp.language):
        filled = Context(context | {"sections": printed_sections(chosen)}, use_l10n=False, use_tz=False)
        pdf = html_to_pdf(ENGINE.get_template("reports/pdf.html").render(filled), data)
    return seal(pdf, identity, reason=f"{title} ({status})")


def tco_pdf(case: Case, result: Result, identity: Identity) -> bytes:
    wanted = ("tco", "uncertainty", "scenarios", "landed", "assumptions")
    sections = [each for each in build_sections(case, result) if each.id in wanted]
    return sealed_pdf(case, result, identity, title=say("Total cost of ownership"), sections=sections)


def decision_pdf(case: Case, result: Result, identity: Identity, **issued: Any) -> bytes:
    """The scorecard's first pages alone. `issued` has an award's `sections`, `status` and `award`."""
    sections = issued.pop("sections", None) or scorecard_sections(case, result)
    return sealed_pdf(case, result, identity, title=say("Decision"), sections=sections[:1], **issued)


def annex_pdf(case: Case, result: Result, identity: Identity) -> bytes:
    return sealed_pdf(
        case, result, identity, title=say("Annex to the scorecard"), sections=annex_sections(case, result)
    )


def html_to_pdf(html: str, data: bytes | None) -> bytes:
    """Fetches nothing: any address but `data:` stops the rendering."""
    try:
        import weasyprint  # Takes seconds, so only when a PDF is wanted.
    except OSError:
        cause = say(
            "Making a PDF needs Pango. On Debian or Ubuntu: sudo apt-get install libpango-1.0-0 "
            "libpangoft2-1.0-0 libharfbuzz-subset0 fonts-dejavu-core. On macOS: brew install pango."
        )
        raise BadInput("PDF", cause) from None
    fetcher = weasyprint.URLFetcher(allowed_protocols={"data"}, fail_on_errors=True)
    about = {"name": embedded.NAME, "description": "The frozen case and its result", "relationship": "Data"}
    attachments = [] if data is None else [weasyprint.Attachment(string=data, **about)]
    with gc_paused():
        pdf: bytes = weasyprint.HTML(string=html, url_fetcher=fetcher).write_pdf(
            pdf_variant="pdf/a-3b", attachments=attachments, finisher=_compress_quickly
        )
    return pdf


def _compress_quickly(document: Any, pdf: Any) -> None:
    """WeasyPrint's level 9 takes three times as long as zlib's default, for a file barely smaller."""
    for each in pdf.objects:
        if getattr(each, "compress", False) and each.extra.get("Type") == "/EmbeddedFile":
            each.stream, each.compress = [zlib.compress(b"".join(each.stream))], False
            each.extra["Filter"] = "/FlateDecode"
