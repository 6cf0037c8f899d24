from django.db import models

from moothall.web.accounts.models import User
from moothall.web.tables.models import Table


class Bookmark(models.Model):
    """Where somebody last looked away. `line` is a LogLine's id, which counts secrets: show it to nobody."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="bookmarks", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    line = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"A bookmark at line {self.line}"
