from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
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
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "key"), name="catalog_sheet_unique_key"),
                    models.CheckConstraint(
                        condition=models.Q(
                            ("shipped__isnull", False), ("edited__isnull", False), _connector="OR"
                        ),
                        name="catalog_sheet_has_figures",
                    ),
                ],
            },
        ),
    ]
