"""The operator's page: who may join, and the people who have. It shows nothing of anybody's game."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from moothall.web.accounts import leaving
from moothall.web.accounts.models import NAME_LENGTH, Door, User, handle_of, new_key
from moothall.web.accounts.resets import reset_path
from moothall.web.tables.errors import NotAllowed
from moothall.web.tables.models import Table

PAGE = 20
View = Callable[..., HttpResponse]


def _operators_only(view: View) -> View:
    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **named: Any) -> HttpResponse:
        if not (isinstance(request.user, User) and request.user.is_operator):
            raise NotAllowed("Only the operator of this server can do that.")
        return view(request, **named)

    return guarded


def _person(user_id: int) -> User:
    found = User.objects.filter(id=user_id, is_operator=False).exclude(standing=User.Standing.DELETED).first()
    if found is None:
        raise Http404("There is no such player.")
    return found


def _tables_of(person: User) -> list[Table]:
    """Guests can share a name, and these tell them apart."""
    return list(leaving.tables_of(person).only("name").order_by("-changed")[:5])


def _back_to(person: User) -> HttpResponse:
    return redirect(reverse("accounts:office", query={"name": person.name}, fragment="people"))


@require_safe
@_operators_only
def page(request: HttpRequest) -> HttpResponse:
    name = request.GET.get("name", "").replace("\0", "").strip()[:NAME_LENGTH]
    people = User.objects.exclude(standing=User.Standing.DELETED).order_by("-id")
    if name:
        people = people.filter(Q(name__icontains=name) | Q(handle__contains=handle_of(name)))
    if only_banned := "banned" in request.GET:
        people = people.filter(standing=User.Standing.BANNED)
    context = {
        "door": Door.current(),
        "name": name,
        "only_banned": only_banned,
        "people": Paginator(people, PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "accounts/office.html", context)


@require_POST
@_operators_only
def set_door(request: HttpRequest) -> HttpResponse:
    """Closing it again replaces the invitation."""
    Door.objects.update_or_create({"closed": "close" in request.POST, "invitation": new_key()}, id=1)
    return redirect("accounts:office")


@require_http_methods(["GET", "POST"])
@_operators_only
def ban(request: HttpRequest, user_id: int) -> HttpResponse:
    person = _person(user_id)
    if request.method == "GET":
        return render(request, "accounts/ban.html", {"person": person, "tables": _tables_of(person)})
    leaving.ban(person)
    messages.success(request, f"{person.name} is banned.")
    return _back_to(person)


@require_POST
@_operators_only
def unban(request: HttpRequest, user_id: int) -> HttpResponse:
    leaving.unban(person := _person(user_id))
    messages.success(request, f"{person.name} can sign in again.")
    return _back_to(person)


@require_POST
@_operators_only
def way_back(request: HttpRequest, user_id: int) -> HttpResponse:
    """For somebody who has lost their password, or their personal link."""
    person = _person(user_id)
    path = person.personal_path if person.is_guest else reset_path(person)
    context = {"person": person, "path": path, "tables": _tables_of(person)}
    return render(request, "accounts/way_back.html", context)
