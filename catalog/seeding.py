"""Copies this release's datasheets into the database after every migration."""

from django.apps import apps as installed_apps
from django.apps.registry import Apps

from catalog import builtin
from tco.words import say


def seed(using: str = "default", apps: Apps = installed_apps, **signal: object) -> None:
    try:
        model = apps.get_model("catalog", say("Sheet"))
    except LookupError:
        return  # migrated back to before the table
    rows = [
        model(kind=kind, key=sheet.id, position=position, shipped=sheet.dump())
        for kind, sheets in (("accelerator", builtin.accelerators()), ("system", builtin.systems()))
        for position, sheet in enumerate(sheets)
    ]
    model.objects.using(using).bulk_create(
        rows, update_conflicts=True, unique_fields=["kind", "key"], update_fields=["position", "shipped"]
    )
