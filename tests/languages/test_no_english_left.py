"""The catalogs can be complete and a page still not be, as sentences are put together when it is drawn."""

import re
from html import unescape
from pathlib import Path

import pytest

from core.languages.html import SPOKEN, TOKEN
from quotient import demo
from tests.browser.test_every_page import demo_team
from tests.crawling import Crawl
from tests.procurement.building import client_of

ROOT = Path(__file__).parents[2]
ENGLISH = {"the", "and", "of", "is", "are", "with", "not", "your", "from", "than", "each", "to", "at", "by"}


def phrases(text):
    """Each three words in a row that hold a common English one."""
    words = re.findall(r"[\w-]*[^\W\d][\w-]*", text.lower())
    return {three for three in zip(words, words[1:], words[2:], strict=False) if ENGLISH.intersection(three)}


def texts(html):
    yield from TOKEN.sub("\0", html).split("\0")
    for token in TOKEN.finditer(html):
        if not token[2] and not token[3]:
            yield from (value for _, value in SPOKEN.findall(token[0]))


@pytest.mark.slow
def test_only_data_stays_in_english_on_the_demos_pages(finish_jobs):
    rfp = demo.load(demo_team())
    finish_jobs()
    data = [ROOT / "quotient/demo.yaml", *(ROOT / "catalog/seeds").iterdir()]
    allowed = phrases(" ".join(path.read_text(encoding="utf-8") for path in data))
    crawl, left = Crawl(rfp, each_section=True), {}

    def visit(address, name, linked):
        response = client.get(address, headers={"Accept-Language": "pt-BR"})
        if response.status_code != 200 or b"<main" not in response.content:
            return None
        for text in map(unescape, texts(response.text)):
            for part in re.split(r"[.:;·›()]", text):
                if phrases(part) - allowed:
                    left[part.strip()] = name
        return map(unescape, re.findall(r'<a [^>]*href="([^"]+)"', response.text))

    for role in ("legal", "procurement"):
        client = client_of(role)
        crawl.walk(visit)
    assert not left, "\n".join(f"{name}: {text}" for text, name in left.items())
    assert {"reports-section-assumptions", "procurement-export_decide"} <= crawl.seen
