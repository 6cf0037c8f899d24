import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import moothall.web.accounts.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Channel",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="channel",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("service", models.CharField(blank=True, max_length=20)),
                ("address", models.CharField(blank=True, max_length=300)),
                ("zone", models.CharField(default="UTC", max_length=60)),
                (
                    "site",
                    models.CharField(
                        help_text="The server's address, as this user reaches it.", max_length=300
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=moothall.web.accounts.models.new_key, max_length=32, unique=True
                    ),
                ),
                ("confirmed", models.BooleanField(default=False)),
                ("greeted", models.DateTimeField(null=True)),
                ("failing", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("text", models.TextField()),
                ("due", models.DateTimeField(null=True)),
                ("send_at", models.DateTimeField(db_index=True)),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "channel",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="notices.channel",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("channel", "table", "kind"), name="one_notice_per_kind")
                ],
            },
        ),
    ]
