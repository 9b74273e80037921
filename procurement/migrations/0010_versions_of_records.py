import django.db.models.deletion
from django.db import migrations, models

import tco.upgrades

_MODELS = [
    "accepteddifference",
    "award",
    "benchmark",
    "biduse",
    "determination",
    "evaluation",
    "evaluationresult",
    "hitdisposition",
    "importitem",
    "licenceevent",
    "licencerecord",
    "offerrevision",
    "paper",
    "proposal",
    "quotemapping",
    "reliance",
    "rfp",
    "rulesversion",
    "screenedname",
    "site",
    "workload",
]


class Migration(migrations.Migration):
    dependencies = [
        ("procurement", "0009_states_of_stored_bids"),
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
        migrations.AlterField(
            model_name="evaluationresult",
            name="result_json",
            field=models.TextField(help_text="Without the traces that have rows of their own."),
        ),
        migrations.AlterField(
            model_name="evaluationresult",
            name="sha256",
            field=models.CharField(help_text="Of the whole text, traces included.", max_length=64),
        ),
        migrations.CreateModel(
            name="OptionTrace",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "schema_version",
                    models.PositiveSmallIntegerField(db_default=1, default=tco.upgrades.version),
                ),
                ("option", models.PositiveIntegerField(help_text="Its position in the result.")),
                ("text", models.TextField()),
                (
                    "result",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="procurement.evaluationresult",
                    ),
                ),
            ],
            options={
                "ordering": ["option"],
                "constraints": [
                    models.UniqueConstraint(fields=("result", "option"), name="one_trace_per_option")
                ],
            },
        ),
    ]
