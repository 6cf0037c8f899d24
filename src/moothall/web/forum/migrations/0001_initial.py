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
        migrations.CreateModel(
            name="Taken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.CharField(max_length=64)),
                ("digest", models.CharField(max_length=64)),
                ("moment", models.TextField(blank=True)),
                ("next_move", models.PositiveIntegerField()),
                ("key", models.CharField(blank=True, max_length=100)),
                ("understood", models.JSONField()),
                ("ignored", models.JSONField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tables.table"
                    ),
                ),
            ],
        ),
    ]
