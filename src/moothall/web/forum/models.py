from django.db import models

from moothall.web.tables.models import Table

NAME_LENGTH = 60
NARRATION_LENGTH = 20_000


class Forum(models.Model):
    """`players` are the names that proxy seats go by on the forum, and `narration` is by turn.

    `posted` counts the public lines that the game master has already reported.
    """

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    open_orders = models.BooleanField(default=False)
    players = models.JSONField(default=dict)
    narration = models.JSONField(default=dict)
    posted = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"The forum of {self.table_id}"

    @classmethod
    def of(cls, table: Table) -> "Forum":
        """Reading one writes nothing."""
        return cls.objects.filter(table=table).first() or cls(table=table)
