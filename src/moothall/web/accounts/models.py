import hashlib
import secrets
import unicodedata
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models
from django.urls import reverse

from moothall.engine import MoothallError
from moothall.web.storage import quick

NAME_LENGTH = 30
# Control and direction characters could make one name pass for another, or garble the text around it.
printable = RegexValidator(
    r"[\x00-\x1f\x7f-\x9f\u200b\u2028-\u202e\u2066-\u2069\ud800-\udfff]",
    "This cannot hold line breaks or invisible characters.",
    inverse_match=True,
)


def new_key() -> str:
    return secrets.token_urlsafe(16)


def handle_of(name: str) -> str:
    """Names that differ only in case or in the form of their letters are the same account's."""
    return unicodedata.normalize("NFKC", name).casefold()


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(handle=handle_of(username or ""))

    def active(self) -> models.QuerySet["User"]:
        return self.filter(standing=User.Standing.GOOD)

    def named(self, name: str) -> "User":
        """The account of that name. One made here has no password, and is used through its tokens."""
        name = name.strip()
        try:
            User._meta.get_field("name").clean(name, None)
        except ValidationError as error:
            raise MoothallError(f"That name cannot be used. {error.messages[0]}") from None
        defaults = {"name": name, "password": make_password(None)}
        return self.get_or_create(handle=handle_of(name), defaults=defaults)[0]


class User(AbstractBaseUser):
    """An account signs in by its `handle`. A guest has none, and has a personal link for a password."""

    class Standing(models.TextChoices):
        GOOD = "good"
        BANNED = "banned"
        # The row stays, emptied, for the games that others played with them.
        DELETED = "deleted"

    name = models.CharField(max_length=NAME_LENGTH, validators=[printable])
    handle = models.TextField(unique=True, null=True, blank=True)
    is_operator = models.BooleanField(default=False)
    link_key = models.CharField(max_length=32, unique=True, default=new_key)
    joined = models.DateTimeField(auto_now_add=True)
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.GOOD)
    wants_hints = models.BooleanField(default=True)
    hints_read = models.JSONField(default=list, blank=True)

    USERNAME_FIELD = "handle"
    objects: ClassVar[Users] = Users()

    def __str__(self) -> str:
        return self.name

    @property
    def is_active(self) -> bool:  # type: ignore[override]
        """Django ends the sessions of anyone who is not."""
        return self.standing == self.Standing.GOOD

    @property
    def is_guest(self) -> bool:
        return self.handle is None

    @property
    def personal_path(self) -> str:
        """Signs a guest in on another device."""
        return reverse("accounts:come-back", args=[self.link_key])


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Token(models.Model):
    """Only a hash is kept. A fast one will do, because a token is too long to guess."""

    LABEL_LENGTH = 60

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    label = models.CharField(max_length=LABEL_LENGTH, validators=[printable])
    digest = models.CharField(max_length=64, unique=True)
    made = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.label

    @classmethod
    def issue(cls, user: User, label: str) -> str:
        token = f"moot_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, label=label, digest=_digest(token))
        return token

    @staticmethod
    def owner(token: str) -> User | None:
        user = quick.first(
            User, "id = (SELECT user_id FROM accounts_token WHERE digest = %s)", _digest(token)
        )
        return user if user and user.is_active else None


class Door(models.Model):
    """The one row says whether newcomers need the operator's `invitation`."""

    closed = models.BooleanField(default=False)
    invitation = models.CharField(max_length=32, default=new_key)

    def __str__(self) -> str:
        return "Closed" if self.closed else "Open"

    @classmethod
    def current(cls) -> "Door":
        return cls.objects.first() or cls(id=1)


class Tally(models.Model):
    """How often something has been tried, in the period that lasts `until`."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.until}"
