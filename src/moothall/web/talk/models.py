from django.db import models

from moothall.web.accounts.models import User
from moothall.web.tables.models import KEY_LENGTH, Table


class Message(models.Model):
    """`thread` is `table`, `notes`, or a private thread's seats as `|one|two|`. The host's `seat` is blank.

    `period` is that of the ration it counted against, and `key` recognises it when it is sent again.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="messages", db_index=False)
    thread = models.TextField()
    author = models.ForeignKey(User, models.PROTECT, related_name="+")
    seat = models.CharField(max_length=60, blank=True)
    text = models.TextField()
    period = models.TextField(blank=True)
    key = models.CharField(max_length=KEY_LENGTH, blank=True)
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["table", "thread"])]

    def __str__(self) -> str:
        return f"A message in {self.thread}"


class Reading(models.Model):
    """The last message of a thread that somebody has been shown."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="readings", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    thread = models.TextField()
    last = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user", "thread"], name="one_reading")]

    def __str__(self) -> str:
        return f"A reading of {self.thread}"
