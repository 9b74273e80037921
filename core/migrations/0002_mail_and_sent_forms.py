import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "answer",
                    models.TextField(
                        blank=True, help_text="Encrypted with what was sent. Blank while it is handled."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="job",
            name="not_before",
            field=models.DateTimeField(help_text="When a job that met an outage is tried again.", null=True),
        ),
        migrations.CreateModel(
            name="Mail",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.TextField()),
                ("title", models.TextField()),
                (
                    "path",
                    models.TextField(
                        blank=True, help_text="The page where its sender can go on if it fails."
                    ),
                ),
                (
                    "scope",
                    models.CharField(
                        blank=True, help_text="Shown only while its sender may see this.", max_length=100
                    ),
                ),
                ("dismissed", models.BooleanField(default=False)),
                (
                    "job",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="core.job"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
    ]
