from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clocks", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="timer",
            name="hour",
            field=models.DateTimeField(
                help_text="When it was due, as it last stopped or answered.", null=True
            ),
        ),
    ]
