"""Signing up, in and out."""

from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from moothall.web.accounts.forms import SignInForm, SignUpForm
from moothall.web.accounts.links import makes_operator
from moothall.web.accounts.models import User, handle_of, new_key

sign_in = LoginView.as_view(template_name="accounts/sign_in.html", authentication_form=SignInForm)


@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest, code: str | None = None) -> HttpResponse:
    """With a `code`, this makes the operator's account."""
    guest = request.user if isinstance(request.user, User) and request.user.is_guest else None
    if request.user.is_authenticated and not guest and code is None:
        return redirect("lobby")
    posted = request.method == "POST"
    form = SignUpForm(request.POST if posted else None, initial={"name": guest.name if guest else ""})
    if code is not None and not makes_operator(code):
        raise Http404("That link has been used, or has expired.")
    if form.is_valid() and (user := _register(form, guest or User(), code)):
        login(request, user)
        messages.success(request, f"Welcome, {user.name}. Your account is ready.")
        following = request.GET.get("next", "")
        return redirect(following if _is_local(following) else "lobby")
    context = {"form": form, "guest": guest, "operator": code is not None}
    return render(request, "accounts/sign_up.html", context)


def _register(form: SignUpForm, user: User, code: str | None) -> User | None:
    """Makes an account of a new user or of a guest. The slow hashing is kept out of the transaction."""
    name, password = form.cleaned_data["name"], make_password(form.cleaned_data["password"])
    with transaction.atomic():
        if code is not None and not makes_operator(code):
            raise Http404("That link has been used, or has expired.")
        if User.objects.filter(handle=handle_of(name)).exists():
            form.add_error("name", "An account already has that name.")
            return None
        user.name, user.handle, user.password = name, handle_of(name), password
        user.is_operator, user.link_key = code is not None, new_key()
        user.save()
    return user


def _is_local(address: str) -> bool:
    return address.startswith("/") and url_has_allowed_host_and_scheme(address, allowed_hosts=None)


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User) and request.user.is_guest and "sure" not in request.POST:
        return render(request, "accounts/sign_out.html")
    logout(request)
    return redirect("lobby")


@never_cache
def come_back(request: HttpRequest, key: str) -> HttpResponse:
    """A guest's personal link. It asks first, because chat programs open links to preview them."""
    guest = User.objects.filter(link_key=key, handle=None).first()
    if guest is None:
        raise Http404("That personal link no longer works. If you have made an account since, sign in.")
    if request.method == "POST":
        login(request, guest)
    elif request.user != guest:
        return render(request, "accounts/come_back.html", {"guest": guest})
    return redirect("lobby")
