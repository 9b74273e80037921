import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AddedRegion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField(unique=True)),
                ("spec", models.JSONField()),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="EditedLibrary",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=60, unique=True)),
                (
                    "spec",
                    models.JSONField(
                        help_text="Null once taken back. The row stays, so versions only rise.", null=True
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["key"],
            },
        ),
        migrations.CreateModel(
            name="EditedTariff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("country", models.CharField(max_length=2, unique=True)),
                ("spec", models.JSONField(null=True)),
                ("version", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["country"],
            },
        ),
        migrations.CreateModel(
            name="ListPrice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("instance", models.CharField(max_length=200)),
                ("accelerator", models.CharField(blank=True, max_length=100)),
                ("accelerators", models.FloatField(null=True)),
                ("region", models.CharField(max_length=100)),
                ("country", models.CharField(blank=True, max_length=2)),
                (
                    "plan",
                    models.CharField(
                        choices=[("on_demand", "On demand"), ("spot", "Spot"), ("reserved", "Reserved")],
                        max_length=20,
                    ),
                ),
                ("term_months", models.PositiveSmallIntegerField(default=0)),
                ("currency", models.CharField(max_length=3)),
                (
                    "per_hour",
                    models.CharField(
                        blank=True, help_text="Of the instance. Empty when unknown.", max_length=40
                    ),
                ),
                ("per_accelerator_hour", models.FloatField(null=True)),
                ("note", models.TextField(blank=True)),
            ],
            options={
                "ordering": [
                    "accelerator",
                    "plan",
                    "currency",
                    models.OrderBy(models.F("per_accelerator_hour"), nulls_last=True),
                    "id",
                ],
            },
        ),
        migrations.CreateModel(
            name="PartyList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "family",
                    models.CharField(
                        choices=[("csl", "Consolidated Screening List"), ("sdn", "OFAC's SDN list")],
                        max_length=3,
                    ),
                ),
                ("date", models.DateField()),
                ("origin", models.TextField(help_text="The files' names.")),
                (
                    "sha256",
                    models.CharField(
                        help_text="Of the original; for several, of their hashes.", max_length=64
                    ),
                ),
                ("entries", models.PositiveIntegerField()),
                ("aliases", models.PositiveIntegerField()),
                ("sources", models.JSONField(help_text="The number of entries on each of its lists.")),
                ("warnings", models.JSONField(default=list)),
                ("added_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="PriceList",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("provider", models.CharField(max_length=500)),
                ("as_of", models.DateField()),
                ("source", models.TextField()),
                (
                    "sha256",
                    models.CharField(
                        blank=True, help_text="Of the file. Empty for a shipped list.", max_length=64
                    ),
                ),
            ],
            options={
                "ordering": ["provider", "-as_of", "-id"],
            },
        ),
        migrations.CreateModel(
            name="RateSheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("date", models.DateField(db_index=True)),
                ("base", models.CharField(max_length=3)),
                (
                    "rates",
                    models.JSONField(
                        help_text="Units of each currency for one of the base, as decimal text."
                    ),
                ),
                ("source", models.TextField()),
                ("typed", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["-date", "-id"],
            },
        ),
        migrations.CreateModel(
            name="RuleVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("key", models.CharField(max_length=60)),
                ("number", models.PositiveIntegerField()),
                ("spec", models.JSONField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Sheet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("accelerator", "Accelerator"), ("system", "System")], max_length=20
                    ),
                ),
                ("key", models.CharField(max_length=60)),
                ("position", models.PositiveIntegerField(null=True)),
                ("shipped", models.JSONField(null=True)),
                ("edited", models.JSONField(null=True)),
            ],
            options={
                "ordering": [models.OrderBy(models.F("position"), nulls_last=True), "key"],
            },
        ),
        migrations.CreateModel(
            name="StockReport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("spec", models.JSONField()),
                ("version", models.PositiveIntegerField(default=1)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
    ]
