import csv

import pytest

from catalog import builtin
from tco.datasheets import find_accelerator


@pytest.mark.parametrize("name", ["accelerators", "systems"])
def test_every_figure_and_mark_matches_the_reference(shared, name):
    with (shared / f"reference/{name}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for sheet, row in zip(getattr(builtin, name)(), rows, strict=True):
        assert ";".join(sheet.unconfirmed) == row.pop("unconfirmed_fields")
        assert set(sheet.not_applicable) == {field for field, cell in row.items() if cell == "n/a"}
        assert sheet.source.count(";") == row.pop("source").count(";")
        assert bool(sheet.note) == bool(row.pop("notes"))
        del row["status"]
        for field, cell in row.items():
            value = getattr(sheet, field.removesuffix("_id"))
            if field == "device_reported_gib" and not cell and value:
                assert 0.93 <= value / sheet.memory_gb <= 1, sheet.id
            elif cell in ("", "n/a"):
                assert value is None, (sheet.id, field)
            elif field == "cooling":
                assert value == ("liquid" if "liquid" in cell else "air")
            else:
                assert value == (cell if isinstance(value, str) else float(cell)), (sheet.id, field)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("h100", "h100-sxm"),
        ("NVIDIA H100 80GB HBM3", "h100-sxm"),
        ("NVIDIA H100 PCIe", "h100-pcie"),
        ("H200", "h200-sxm"),
        ("NVIDIA B200-SXM-180GB", "b200"),
        ("AMD Instinct MI355X", "mi355x"),
        ("gb200", "gb200"),
        ("A100", None),
        ("H200 NVL", None),
    ],
)
def test_names_as_files_write_them(name, key):
    found = find_accelerator(name, builtin.accelerators())
    assert (found and found.id) == key


def test_no_name_is_ambiguous_and_every_system_has_its_accelerator():
    known = builtin.accelerators()
    for sheet in known:
        others = [other for other in known if other is not sheet]
        assert not any(find_accelerator(name, others) for name in (sheet.id, sheet.name, *sheet.aliases))
    assert {system.accelerator for system in builtin.systems()} <= {sheet.id for sheet in known}
