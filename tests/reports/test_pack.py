import io
from zipfile import ZipFile

from core import files
from procurement.records.rfps import update_rfp
from procurement.tender.stages import service
from tests.award.test_reports import text_of
from tests.procurement.building import person, small_rfp


def test_vendors_get_the_pack_in_the_language_of_the_rfp(finish_jobs):
    rfp, lead = small_rfp(), person("procurement")
    update_rfp(lead, rfp, rfp.terms | {"rfp": rfp.terms["rfp"] | {"language": "es"}})
    rfp.refresh_from_db()
    version = service.issue(lead, rfp)
    finish_jobs()
    pack = ZipFile(io.BytesIO(files.read(version.pack.file)))
    text = text_of(pack.read(pack.namelist()[0]))
    assert "Requisitos" in text and "Requirements" not in text
