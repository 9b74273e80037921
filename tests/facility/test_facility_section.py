from xml.etree import ElementTree

from catalog.facts import builtin
from reports.cells import Cells
from reports.document import Drawing, Table
from reports.sections.facility import build
from tco.case import Case
from tco.evaluation import evaluate
from tests.engine.small import CLOUD, case_data
from tests.facility.hall import HALL, RACK, SERVER


def section(**changes):
    case = builtin(Case.load(case_data(**changes)))
    return build(Cells(case, evaluate(case)))


def drawn(**changes):
    (drawing,) = (block for block in section(**changes).blocks if isinstance(block, Drawing))
    return drawing.caption, list(ElementTree.fromstring(drawing.svg()).itertext())


def test_a_large_fleet_is_drawn_as_its_two_kinds_of_rack():
    caption, texts = drawn(site=HALL, offer={"system": SERVER, "units": 10_000})
    assert caption == "The fleet in 3,334 racks"
    assert {"3,333 racks, each", "42.9 kW", "577 kg", "1 rack", "14.3 kW"} <= set(texts)
    assert "Over the limit" not in texts


def test_a_rack_over_its_limit_says_so():
    assert {"132 kW", "Over the limit"} <= set(drawn(site=HALL, offer={"system": RACK})[1])


def test_a_figure_that_stands_in_for_a_blank_reads_at_least():
    table = next(b for b in section().blocks if isinstance(b, Table) and b.caption == "Limits checked")
    needed = {row[0].text: row[2].text for row in table.rows if row[2]}
    assert (needed["Contracted power"], needed["Short power peak"]) == ("20 kW", "at least 20 kW")


def test_cloud_offers_alone_have_no_section():
    assert section(offer=CLOUD) is None
