import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import moothall.web.accounts.models
import moothall.web.tables.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=moothall.web.tables.models.new_table_id,
                        max_length=10,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=60,
                        validators=[
                            django.core.validators.RegexValidator(
                                "[\\x00-\\x1f\\x7f-\\x9f\\u200b\\u2028-\\u202e\\u2066-\\u2069\\ud800-\\udfff]",
                                "This cannot hold line breaks or invisible characters.",
                                inverse_match=True,
                            )
                        ],
                    ),
                ),
                ("public", models.BooleanField(default=False)),
                (
                    "invite",
                    models.CharField(
                        default=moothall.web.accounts.models.new_key, max_length=32, unique=True
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("playing", "Playing"), ("finished", "Finished")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "held",
                    models.BooleanField(
                        default=False, help_text="The game waits for its host to enter a position."
                    ),
                ),
                ("stored_setup", models.BinaryField()),
                ("rules_versions", models.JSONField(default=dict)),
                ("secret", models.CharField(max_length=64)),
                ("position", models.BinaryField(default=b"")),
                ("move_count", models.PositiveIntegerField(default=0)),
                ("seating_changes", models.PositiveIntegerField(default=0)),
                ("public_changes", models.PositiveIntegerField(default=0)),
                ("private_changes", models.JSONField(default=dict)),
                ("talk_changes", models.JSONField(default=dict)),
                ("returns", models.JSONField(default=list)),
                (
                    "changed",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The last change that everyone saw."
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[("open", "Open"), ("person", "Person"), ("proxy", "Proxy"), ("bot", "Bot")],
                        max_length=10,
                    ),
                ),
                (
                    "invite",
                    models.CharField(
                        default=moothall.web.accounts.models.new_key, max_length=32, unique=True
                    ),
                ),
                (
                    "phrase",
                    models.CharField(
                        blank=True,
                        max_length=100,
                        validators=[
                            django.core.validators.RegexValidator(
                                "[\\x00-\\x1f\\x7f-\\x9f\\u200b\\u2028-\\u202e\\u2066-\\u2069\\ud800-\\udfff]",
                                "This cannot hold line breaks or invisible characters.",
                                inverse_match=True,
                            )
                        ],
                    ),
                ),
                ("awaited", models.BooleanField(default=False)),
                ("won", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seats", to="tables.table"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("entry", models.BinaryField()),
                ("checkpoint", models.BinaryField(null=True)),
                ("seat", models.CharField(blank=True, max_length=60)),
                ("question", models.CharField(blank=True, max_length=80)),
                ("key", models.CharField(blank=True, max_length=100)),
                ("secret", models.BooleanField(default=False, help_text="A spectator saw nothing of it.")),
                ("made", models.DateTimeField(auto_now_add=True)),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("move", models.PositiveIntegerField()),
                ("hearers", models.TextField()),
                ("line", models.BinaryField()),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="tables.table"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["public", "status", "-changed"], name="tables_tabl_public_0e1967_idx"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["kind", "awaited"], name="tables_seat_kind_341c25_idx"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "key"), name="one_seat_per_key"),
        ),
        migrations.AddIndex(
            model_name="move",
            index=models.Index(fields=["table", "question"], name="tables_move_table_i_5cc985_idx"),
        ),
        migrations.AddIndex(
            model_name="move",
            index=models.Index(fields=["table", "key"], name="tables_move_table_i_b9b5c0_idx"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_move_per_number"),
        ),
    ]
