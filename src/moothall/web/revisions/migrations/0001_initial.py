import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Slate",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("stored", models.BinaryField(default=b"{}")),
                (
                    "origin",
                    models.TextField(
                        blank=True, help_text="The step of a finished game that the position is from."
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        blank=True, help_text="That of the last press, which counts once.", max_length=64
                    ),
                ),
            ],
        ),
    ]
