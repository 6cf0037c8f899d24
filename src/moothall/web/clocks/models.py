"""All of these are written only while their table is locked, except the server's pulse and outages."""

from django.db import models

from moothall.web.accounts.models import User
from moothall.web.tables.models import Seat, Table


class Timer(models.Model):
    """One seat's time."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="timer")
    stood_in = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The timer of seat {self.pk}"


class Vote(models.Model):
    """It is deleted once settled, and the log keeps the result. `wording` follows "proposes to"."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="votes")
    motion = models.CharField(max_length=40)
    terms = models.JSONField(default=dict)
    wording = models.TextField()
    proposer = models.ForeignKey(User, models.CASCADE, related_name="+")
    without = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    ayes = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.wording
