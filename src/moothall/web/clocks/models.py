"""Clocks, timers and votes are written only while their table is locked."""

from datetime import datetime, timedelta

import msgspec
from django.db import models

from moothall.web.accounts.models import User
from moothall.web.clocks.pace import Pace
from moothall.web.storage import quick
from moothall.web.tables.models import Seat, Table

# Less than this is not worth a reminder, or a notice of an outage.
WORTH_A_NOTICE = timedelta(minutes=5)


class Clock(models.Model):
    """`wake_at` is when something next falls due at the table, and is all that the sweep reads."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="clock")
    stored_pace = models.JSONField(default=dict)
    paused = models.BooleanField(default=False)
    paused_until = models.DateTimeField(null=True)
    asleep = models.BooleanField(default=False)
    unattended = models.PositiveIntegerField(
        default=0, help_text="Stand-ins' answers with nobody else asked."
    )
    asides = models.JSONField(default=dict, help_text="The time left to each aside, by its key.")
    wake_at = models.DateTimeField(null=True, db_index=True)

    def __str__(self) -> str:
        return f"The clock of table {self.pk}"

    @property
    def pace(self) -> Pace:
        return msgspec.convert(self.stored_pace, Pace)

    @pace.setter
    def pace(self, pace: Pace) -> None:
        self.stored_pace = {name: msgspec.to_builtins(getattr(pace, name)) for name in Pace.__struct_fields__}


class Timer(models.Model):
    """One seat's time for its `questions`, which are the keys of its waits.

    While it runs it is `due`, and has been running `since`. While it is stopped it has time `left`.
    With neither, it will start afresh.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="timer")
    questions = models.JSONField(default=list)
    answerable = models.BooleanField(default=True, help_text="A deadline or a bot can end the first wait.")
    asked = models.DateTimeField(null=True)
    due = models.DateTimeField(null=True)
    since = models.DateTimeField(null=True)
    left = models.DurationField(null=True)
    hour = models.DateTimeField(null=True, help_text="When it was due, as it last stopped or answered.")
    grace = models.DurationField(default=timedelta)
    warning = models.DurationField(null=True, help_text="How long before it is due to send the reminder.")
    missed = models.BooleanField(default=False, help_text="This deadline has been counted as a miss.")
    moved = models.DateTimeField(null=True, help_text="When its player last made a move here.")
    spare = models.DurationField(null=True, help_text="What was left when it last answered.")
    misses = models.PositiveIntegerField(default=0)
    stood_in = models.BooleanField(default=False)
    away_until = models.DateTimeField(null=True)
    vacation_taken = models.DurationField(default=timedelta)
    on_offer = models.BooleanField(default=False, help_text="The seat's invite lets someone take it over.")
    former = models.JSONField(default=list, help_text="The users who have given up the seat, or lost it.")

    def __str__(self) -> str:
        return f"The timer of seat {self.pk}"

    def remind_within(self, time: timedelta) -> None:
        self.warning = time / 4 if time / 4 >= WORTH_A_NOTICE else None

    def reset(self) -> None:
        self.due = self.since = self.left = self.warning = None
        self.missed = False


class Pulse(models.Model):
    """The one row says when any server process was last alive."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Alive at {self.at}"


class Outage(models.Model):
    began = models.DateTimeField()
    ended = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Down from {self.began} to {self.ended}"

    @classmethod
    def since(cls, moments: list[datetime]) -> list["Outage"]:
        """Those that ended after the earliest of the moments."""
        return quick.select(cls, "ended > %s ORDER BY ended", min(moments)) if moments else []


class SavedDesk(models.Model):
    """A player's drafts. They belong to the person, so whoever takes over the seat does not get them."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    desk = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "user"], name="one_desk_per_player")]

    def __str__(self) -> str:
        return f"A desk at table {self.table_id}"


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

    @property
    def named(self) -> list[User]:
        """Its wording names nobody but the one who has no say."""
        return [self.without] if self.without else []
