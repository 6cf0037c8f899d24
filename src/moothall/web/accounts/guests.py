"""Lets someone play first and think about an account later.

After a double click, a browser throws away the first response and the session in it. So a new guest's
key comes from the browser's CSRF cookie, which lasts until a response arrives: both clicks find one guest.
"""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from moothall.web.accounts.forms import BANNED
from moothall.web.accounts.models import Door, User, new_key
from moothall.web.accounts.throttles import for_address
from moothall.web.tables.errors import NotAllowed

CLOSED = "This server is closed to newcomers. Sign in, or ask its operator for an invitation."
WAY_BACK = "To carry on from another device, tap your name for your personal link."


def user_or_new_guest(request: HttpRequest, name: str = "") -> User:
    recall_guest(request)
    if isinstance(request.user, User):
        return request.user
    check_welcome(request)
    for_address(request, "Too many guests have come from your address.", settings.LIMITS.guests).spend()
    defaults = {"name": name or "Guest", "password": make_password(None)}
    guest, _ = User.objects.get_or_create(link_key=_key(request), defaults=defaults)
    login(request, guest)
    return guest


def check_welcome(request: HttpRequest) -> None:
    if request.user.is_anonymous and Door.current().closed:
        raise NotAllowed(CLOSED)


def recall_guest(request: HttpRequest) -> None:
    """Signs in the guest, if any, whom an earlier click made."""
    if request.user.is_anonymous and (guest := User.objects.filter(link_key=_key(request)).first()):
        if not guest.is_active:
            raise NotAllowed(BANNED)
        login(request, guest)


def _key(request: HttpRequest) -> str:
    browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME) or new_key()
    return salted_hmac(__name__, browser, algorithm="sha256").hexdigest()[:32]
