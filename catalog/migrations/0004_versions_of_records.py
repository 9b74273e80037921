from django.db import migrations, models

import tco.upgrades

_MODELS = ["addedregion", "editedlibrary", "editedtariff", "ruleversion", "sheet", "stockreport"]


class Migration(migrations.Migration):
    dependencies = [
        ("catalog", "0003_list_corrections"),
    ]

    operations = [
        *(
            migrations.AddField(
                name,
                "schema_version",
                models.PositiveSmallIntegerField(db_default=1, default=tco.upgrades.version),
            )
            for name in _MODELS
        ),
    ]
