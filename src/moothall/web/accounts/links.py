"""The link that makes the operator's account. It works only while there is no operator."""

from datetime import timedelta

from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from moothall.web.accounts.models import User

LIFETIME = timedelta(days=1)


def operator_path() -> str | None:
    if _claimed():
        return None
    return reverse("accounts:operator", args=[TimestampSigner().sign("operator")])


def makes_operator(code: str) -> bool:
    try:
        return TimestampSigner().unsign(code, max_age=LIFETIME) == "operator" and not _claimed()
    except BadSignature:
        return False


def _claimed() -> bool:
    return User.objects.filter(is_operator=True).exists()
