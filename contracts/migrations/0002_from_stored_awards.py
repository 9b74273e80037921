from typing import Any

from django.db import migrations


def open_contracts(apps: Any, schema_editor: Any) -> None:
    contracts = apps.get_model("contracts", "Contract").objects
    for award in apps.get_model("procurement", "Award").objects.select_related("proposal").order_by("pk"):
        for offer, vendor in {lot["offer"]: lot["vendor"] for lot in award.proposal.spec}.items():
            given = {"rfp_id": award.rfp_id, "evaluation_id": award.proposal.evaluation_id, "vendor": vendor}
            contracts.get_or_create(
                award=award, offer=offer, defaults=given | {"created_at": award.created_at}
            )


class Migration(migrations.Migration):
    dependencies = [("contracts", "0001_initial")]
    operations = [migrations.RunPython(open_contracts, migrations.RunPython.noop)]
