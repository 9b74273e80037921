import pytest
import yaml
from django.core.management import CommandError, call_command

from catalog import builtin, current
from catalog.models import Sheet
from catalog.seeding import seed
from core.models import AuditEvent

pytestmark = pytest.mark.django_db


@pytest.fixture
def load(tmp_path):
    def load_catalog(**sheets):
        (tmp_path / "own.yaml").write_text(yaml.safe_dump(sheets))
        call_command("load_catalog", tmp_path / "own.yaml")

    return load_catalog


def test_migrating_seeds_the_catalog():
    assert current.accelerators() == builtin.accelerators()
    assert current.systems() == builtin.systems()


def test_seeding_updates_shipped_sheets_and_spares_the_deployments_own(load):
    first, second, *_ = builtin.systems()
    load(systems=[first.dump() | {"max_kw": 9.5}, first.dump() | {"id": "our-rack"}])
    Sheet.objects.filter(key=second.id).update(shipped=second.dump() | {"max_kw": 1})
    seed()
    systems = current.systems()
    assert (systems[0].max_kw, systems[1], systems[-1].id) == (9.5, second, "our-rack")


def test_loading_twice_changes_nothing_and_the_shipped_figures_end_an_edit(load):
    shipped = builtin.systems()[0].dump()
    for sheet in (shipped | {"max_kw": 9.5}, shipped | {"max_kw": 9.5}, shipped):
        load(systems=[sheet])
    assert AuditEvent.objects.filter(scope="catalog").count() == 2
    assert not Sheet.objects.filter(edited__isnull=False).exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"accelerator": "x1"}, "systems.1.accelerator: No accelerator"),
        ({"max_kw": 0}, "systems.1.max_kw: Must be more than 0"),
        ({"liquid_heat_share": 87}, "write 0.87"),
        ({"unconfirmed": ["power"]}, "power is not a field"),
        ({"id": "good"}, "two entries"),
    ],
)
def test_a_bad_sheet_saves_nothing(load, change, message):
    sheet = builtin.systems()[0].dump()
    with pytest.raises(CommandError, match=message):
        load(systems=[sheet | {"id": "good"}, sheet | change])
    assert current.systems() == builtin.systems()


def test_an_alias_cannot_name_two_accelerators(load):
    own = {"id": "x1", "name": "X1", "vendor": "Example", "source": "Datasheet", "as_of": "2027-01-05"}
    with pytest.raises(CommandError, match="H100 already names h100-sxm"):
        load(accelerators=[own | {"aliases": ["H100"]}])
