from django.db import models

from moothall.web.accounts.models import User, new_key
from moothall.web.tables.models import Table


class Channel(models.Model):
    """The one place where a user's notices go. An e-mail address gets none until it is `confirmed`."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="channel")
    service = models.CharField(max_length=20, blank=True)
    address = models.CharField(max_length=300, blank=True)
    zone = models.CharField(max_length=60, default="UTC")
    site = models.CharField(max_length=300, help_text="The server's address, as this user reaches it.")
    code = models.CharField(max_length=32, unique=True, default=new_key)
    confirmed = models.BooleanField(default=False)
    greeted = models.DateTimeField(null=True)
    failing = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.service


class Notice(models.Model):
    """One that has yet to be delivered. A newer one of its kind takes its place."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="notices", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=20)
    text = models.TextField()
    due = models.DateTimeField(null=True)
    send_at = models.DateTimeField(db_index=True)
    attempts = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["channel", "table", "kind"], name="one_notice_per_kind")
        ]

    def __str__(self) -> str:
        return self.text
