import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Forum",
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
                ("open_orders", models.BooleanField(default=False)),
                ("players", models.JSONField(default=dict)),
                ("narration", models.JSONField(default=dict)),
                ("posted", models.PositiveIntegerField(default=0)),
            ],
        ),
    ]
