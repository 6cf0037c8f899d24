"""How tables are stored. Game data is kept as the engine's own bytes, and history is only ever added to."""

import secrets
import zlib
from contextlib import suppress
from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from moothall.engine import BadSetup, Line, Luck, Match, RuleSet, Setup, Unreadable, rules_for
from moothall.engine.layouts import layouts
from moothall.engine.play import FOUNDED
from moothall.engine.scene import Faction
from moothall.web.accounts.models import NAME_LENGTH, User, new_key, printable
from moothall.web.storage import quick

KEY_LENGTH = 100
PHRASE_LENGTH = 100
TABLE_NAME_LENGTH = 60

read_line = msgspec.json.Decoder(Line).decode


def new_table_id() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10))


def usual_name(host: str) -> str:
    return f"{host}’s table"


class Table(models.Model):
    """`secret` and `position` give the whole game away: show people a Visit's view instead."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        PLAYING = "playing"
        FINISHED = "finished"

    id = models.CharField(primary_key=True, max_length=10, default=new_table_id)
    name = models.CharField(max_length=TABLE_NAME_LENGTH, validators=[printable])
    host = models.ForeignKey(User, models.PROTECT, related_name="hosted")
    public = models.BooleanField(default=False)
    invite = models.CharField(max_length=32, unique=True, default=new_key)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    held = models.BooleanField(default=False, help_text="The game waits for its host to enter a position.")
    stored_setup = models.BinaryField()
    rules_versions = models.JSONField(default=dict)
    secret = models.CharField(max_length=64)
    position = models.BinaryField(default=b"")
    move_count = models.PositiveIntegerField(default=0)
    # The rest repeats what the position says, so that lobbies and streams need not load it.
    seating_changes = models.PositiveIntegerField(default=0)
    public_changes = models.PositiveIntegerField(default=0)
    private_changes = models.JSONField(default=dict)
    talk_changes = models.JSONField(default=dict)
    # Each take-back and rewind: its move, the move returned to, and its seat if no other saw it.
    returns = models.JSONField(default=list)
    changed = models.DateTimeField(default=timezone.now, help_text="The last change that everyone saw.")

    class Meta:
        indexes = [models.Index(fields=["public", "status", "-changed"])]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tables:room", args=[self.id])

    def read_seats(self) -> list["Seat"]:
        seats = quick.select(Seat, "table_id = %s ORDER BY id", self.id)
        for seat in seats:
            Seat.table.field.set_cached_value(seat, self)
        return seats

    @cached_property
    def names(self) -> dict[int, str]:
        """Of those who hold seats, by their ids."""
        seated = "SELECT user_id FROM tables_seat WHERE table_id = %s"
        return dict(quick.run(f"SELECT id, name FROM accounts_user WHERE id IN ({seated})", self.id))

    @cached_property
    def setup(self) -> Setup:
        return msgspec.json.decode(self.stored_setup, type=Setup)

    @property
    def rules(self) -> RuleSet:
        try:
            return rules_for(self.setup)
        except BadSetup as error:
            raise Unreadable(f"This game cannot be opened here. {error}") from None

    @cached_property
    def factions(self) -> dict[str, Faction]:
        """By seat, as a spectator knows them. The game is loaded only if its players name their own."""
        seats = {seat.id: seat for seat in self.rules.seats}
        if self.started and self.rules.hooks[FOUNDED]:
            position = bytes(self.position)
            # A game whose rules fail can still be listed and left. Its own page tells of the fault.
            with suppress(Exception):
                founded = FOUNDED.apply(Match.load(position).view().game, [])
                seats |= {faction.id: faction for faction in founded if faction.id in seats}
        return seats

    def move_to(self, position: bytes) -> None:
        self.position, self.move_count = position, self.move_count + 1
        vars(self).pop("factions", None)

    @property
    def is_campaign(self) -> bool:
        """Its game has pages of its own. No bot acts in one, so a bot's seat is simply free."""
        return self.setup.game in layouts()

    @property
    def commitment(self) -> str:
        return Luck(self.secret).commitment

    @property
    def started(self) -> bool:
        return self.status != self.Status.WAITING

    @property
    def finished(self) -> bool:
        return self.status == self.Status.FINISHED


class Seat(models.Model):
    """`key` is the seat's id in the game. A proxy seat is held by the host for someone who is not here."""

    class Kind(models.TextChoices):
        OPEN = "open"
        PERSON = "person"
        PROXY = "proxy"
        BOT = "bot"

    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=60)
    kind = models.CharField(max_length=10, choices=Kind)
    user = models.ForeignKey(User, models.PROTECT, null=True, related_name="seats")
    invite = models.CharField(max_length=32, unique=True, default=new_key)
    phrase = models.CharField(max_length=PHRASE_LENGTH, blank=True, validators=[printable])
    awaited = models.BooleanField(default=False)
    won = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_seat_per_key")]
        indexes = [models.Index(fields=["kind", "awaited"])]

    def __str__(self) -> str:
        return self.key

    @property
    def is_open(self) -> bool:
        return self.kind == self.Kind.OPEN

    @property
    def is_bot(self) -> bool:
        return self.kind == self.Kind.BOT

    @property
    def occupant(self) -> str:
        """Who sits here, in words."""
        if self.user_id is None:
            return ("Free seat" if self.table.is_campaign else "Bot") if self.is_bot else "Open seat"
        name = self.table.names.get(self.user_id) or str(self.user)
        return f"{name}, as proxy" if self.kind == self.Kind.PROXY else name


class Move(models.Model):
    """An engine Entry, whose lines are rows of their own. Move 0 is the opening.

    `checkpoint` is the saved match, compressed, if the move left play waiting at a new checkpoint.
    `question` or `key` recognises the same request when it comes again.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    entry = models.BinaryField()
    checkpoint = models.BinaryField(null=True)
    seat = models.CharField(max_length=60, blank=True)
    question = models.CharField(max_length=80, blank=True)
    key = models.CharField(max_length=KEY_LENGTH, blank=True)
    secret = models.BooleanField(default=False, help_text="A spectator saw nothing of it.")
    made = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "number"], name="one_move_per_number")]
        indexes = [models.Index(fields=["table", "question"]), models.Index(fields=["table", "key"])]

    def __str__(self) -> str:
        return f"Move {self.number}"

    @property
    def saved_match(self) -> bytes:
        return zlib.decompress(self.checkpoint or b"")


class LogLine(models.Model):
    """An engine Line. `hearers` is its audience in a form that a query can match: `*`, or `|one|two|`."""

    EVERYONE = "*"

    table = models.ForeignKey(Table, models.CASCADE, related_name="lines")
    move = models.PositiveIntegerField()
    hearers = models.TextField()
    line = models.BinaryField()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"A line of move {self.move}"


class Mention(models.Model):
    """A line of the table's business calls somebody by this `name`, which goes when their account does."""

    line = models.ForeignKey(LogLine, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="mentions")
    name = models.CharField(max_length=NAME_LENGTH)

    def __str__(self) -> str:
        return self.name
