from django.db import models

from moothall.web.tables.models import KEY_LENGTH, Table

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


class Taken(models.Model):
    """A post that was accepted, with its receipt. `moment` names the questions that were open before it."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    seat = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)
    moment = models.TextField(blank=True)
    next_move = models.PositiveIntegerField()
    key = models.CharField(max_length=KEY_LENGTH, blank=True)
    understood = models.JSONField()
    ignored = models.JSONField()

    def __str__(self) -> str:
        return f"A post for {self.seat} at {self.table_id}"
