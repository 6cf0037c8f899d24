import msgspec
from django.db import models

from moothall.engine.corrections import Changes
from moothall.web.tables.models import Table


class Slate(models.Model):
    """The changes that a host has entered, and that are not yet in force.

    Before the start it also holds the position that they are made to, which has secrets: show it to nobody.
    """

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    stored = models.BinaryField(default=b"{}")
    origin = models.TextField(blank=True, help_text="The step of a finished game that the position is from.")
    key = models.CharField(max_length=64, blank=True, help_text="That of the last press, which counts once.")

    def __str__(self) -> str:
        return f"The slate of table {self.pk}"

    @property
    def wanted(self) -> Changes:
        return msgspec.json.decode(self.stored, type=Changes)

    @wanted.setter
    def wanted(self, changes: Changes) -> None:
        self.stored = msgspec.json.encode(changes)

    @classmethod
    def of(cls, table: Table) -> "Slate":
        return cls.objects.filter(table=table).first() or cls(table=table)
