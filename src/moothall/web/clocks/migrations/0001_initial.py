import datetime

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Clock",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="clock",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                ("stored_pace", models.JSONField(default=dict)),
                ("paused", models.BooleanField(default=False)),
                ("paused_until", models.DateTimeField(null=True)),
                ("asleep", models.BooleanField(default=False)),
                (
                    "unattended",
                    models.PositiveIntegerField(
                        default=0, help_text="Stand-ins' answers with nobody else asked."
                    ),
                ),
                (
                    "asides",
                    models.JSONField(default=dict, help_text="The time left to each aside, by its key."),
                ),
                ("wake_at", models.DateTimeField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began", models.DateTimeField()),
                ("ended", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Timer",
            fields=[
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="timer",
                        serialize=False,
                        to="tables.seat",
                    ),
                ),
                ("questions", models.JSONField(default=list)),
                (
                    "answerable",
                    models.BooleanField(
                        default=True, help_text="A deadline or a bot can end the first wait."
                    ),
                ),
                ("asked", models.DateTimeField(null=True)),
                ("due", models.DateTimeField(null=True)),
                ("since", models.DateTimeField(null=True)),
                ("left", models.DurationField(null=True)),
                ("grace", models.DurationField(default=datetime.timedelta)),
                (
                    "warning",
                    models.DurationField(
                        help_text="How long before it is due to send the reminder.", null=True
                    ),
                ),
                (
                    "missed",
                    models.BooleanField(default=False, help_text="This deadline has been counted as a miss."),
                ),
                (
                    "moved",
                    models.DateTimeField(help_text="When its player last made a move here.", null=True),
                ),
                ("spare", models.DurationField(help_text="What was left when it last answered.", null=True)),
                ("misses", models.PositiveIntegerField(default=0)),
                ("stood_in", models.BooleanField(default=False)),
                ("away_until", models.DateTimeField(null=True)),
                ("vacation_taken", models.DurationField(default=datetime.timedelta)),
                (
                    "on_offer",
                    models.BooleanField(
                        default=False, help_text="The seat's invite lets someone take it over."
                    ),
                ),
                (
                    "former",
                    models.JSONField(
                        default=list, help_text="The users who have given up the seat, or lost it."
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("motion", models.CharField(max_length=40)),
                ("terms", models.JSONField(default=dict)),
                ("wording", models.TextField()),
                ("ayes", models.JSONField(default=list)),
                (
                    "proposer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="votes", to="tables.table"
                    ),
                ),
                (
                    "without",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="SavedDesk",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("desk", models.BinaryField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "user"), name="one_desk_per_player")
                ],
            },
        ),
    ]
