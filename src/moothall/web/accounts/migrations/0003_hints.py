from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_standing_door_tally"),
    ]

    operations = [
        migrations.AddField(model_name="user", name="wants_hints", field=models.BooleanField(default=True)),
        migrations.AddField(
            model_name="user", name="hints_read", field=models.JSONField(blank=True, default=list)
        ),
    ]
