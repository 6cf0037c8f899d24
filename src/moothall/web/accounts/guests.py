"""Lets someone play first and think about an account later."""

from django.contrib.auth import login
from django.http import HttpRequest

from moothall.web.accounts.models import User


def user_or_new_guest(request: HttpRequest, name: str = "") -> User:
    if isinstance(request.user, User):
        return request.user
    guest = User.objects.create_guest(name or "Guest")
    login(request, guest)
    return guest
