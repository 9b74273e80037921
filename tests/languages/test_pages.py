import datetime
import subprocess

import pytest
from django.urls import reverse

from catalog.facts import builtin
from core.languages import speaking
from core.models import User
from procurement.models import Rfp
from quotient.demo import demo_case
from reports.cells import Cells
from reports.document import Drawing
from reports.pdf import sealed_pdf
from reports.scorecard import annex_sections
from reports.seal.keys import deployment_identity
from reports.sections import ranking
from tco.case import Case
from tco.evaluation import evaluate
from tco.records import changed
from tests.engine.small import case_data

TERMS = {"title": "Sala", "currency": "BRL", "as_of": "2027-01-01", "start": "2027-04-01", "months": "36"}


@pytest.fixture
def lead(db, client):
    user = User.objects.create(username="lead", role="procurement")
    client.force_login(user)
    return user


def test_the_browsers_language_is_used_until_another_is_chosen(db, client):
    assert 'lang="pt-br"' in (page := client.get(reverse("login"), HTTP_ACCEPT_LANGUAGE="pt-PT,en").text)
    assert "Senha" in page
    chosen = client.post(reverse("choose_language"), {"language": "es", "next": "//elsewhere.test/"})
    assert chosen.url == "/"
    assert "Contraseña" in client.get(reverse("login"), HTTP_ACCEPT_LANGUAGE="pt-PT").text


def test_a_form_is_read_in_the_language_that_it_was_drawn_in(client, lead):
    client.post(reverse("choose_language"), {"language": "pt-br"})
    assert '<input type="hidden" name="_language" value="pt-br">' in client.get("/rfps/new/").text
    typed = {f"rfp.{name}": value for name, value in (TERMS | {"discount_rate": "12,5%"}).items()}
    assert "could mean two things" in client.post("/rfps/new/", typed).text
    client.post("/rfps/new/", typed | {"_language": "pt-br"})
    assert (Rfp.objects.get().spec["discount_rate"], Rfp.objects.get().spec["language"]) == (0.125, "pt-br")


def test_a_drawing_is_in_the_language_that_it_is_shown_in():
    case = builtin(demo_case(datetime.date.today()))
    case = changed(case, offers=case.offers[:1])
    sections = annex_sections(case, evaluate(case))
    drawing = next(block for each in sections for block in each.blocks if isinstance(block, Drawing))
    with speaking("es"):
        assert "La flota" in drawing.svg() and "The fleet" not in drawing.svg()


def test_a_pdf_is_in_its_rfps_language(tmp_path):
    case = builtin(Case.load(case_data(rfp={"language": "pt-br"})))
    result = evaluate(case)
    pdf = sealed_pdf(
        case, result, deployment_identity(tmp_path), sections=[ranking.build(Cells(case, result))]
    )
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout.decode()
    assert all(part in text for part in ("Recomendação", "0,6342", "200.000", "1 de abril de 2027"))
    assert "0.6342" not in text
