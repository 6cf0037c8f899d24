from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest

from moothall.web.accounts.models import NAME_LENGTH, Token, User, handle_of, printable
from moothall.web.accounts.throttles import Guess

BANNED = "The operator has banned this account."


def name_field(label: str = "Name", autocomplete: str = "username") -> forms.CharField:
    widget = forms.TextInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, max_length=NAME_LENGTH, validators=[printable], widget=widget)


def _new_password_field(label: str) -> forms.CharField:
    return forms.CharField(
        label=label,
        strip=False,
        max_length=200,
        validators=[validate_password],
        help_text="At least 8 characters.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class SignInForm(auth_forms.AuthenticationForm):
    username = auth_forms.UsernameField(label="Name", widget=forms.TextInput({"autofocus": True}))
    error_messages = {"invalid_login": "That name and password do not match an account."}

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        assert self.request
        name = self.cleaned_data["username"]
        guess = Guess(self.request, name)
        banned = User.objects.filter(handle=handle_of(name), standing=User.Standing.BANNED).first()
        if banned and banned.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(BANNED)
        values = super().clean()
        guess.was_right()
        return values


class SignUpForm(forms.Form):
    name = name_field()
    password = _new_password_field("Password")


class GuestNameForm(forms.Form):
    name = name_field("Your name", "nickname")


class NewcomerForm(forms.Form):
    """Asks a name of somebody who is not signed in, and who will become a `guest`."""

    guest = name_field("Your name", "nickname")

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None, request.FILES or None)
        if request.user.is_authenticated:
            del self.fields["guest"]

    @property
    def guest_name(self) -> str:
        return str(self.cleaned_data.get("guest", ""))


class ForgottenForm(forms.Form):
    name = name_field()


class ResetForm(forms.Form):
    new = _new_password_field("New password")


def check_current(request: HttpRequest, password: str) -> None:
    guess = Guess(request, request.user.get_username() or "")
    if not request.user.check_password(password):
        raise forms.ValidationError("That is not your current password.")
    guess.was_right()


class CurrentPasswordForm(forms.Form):
    current = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, data: Any = None) -> None:
        super().__init__(data)
        self.request = request

    def clean_current(self) -> None:
        check_current(self.request, self.cleaned_data["current"])


class PasswordForm(CurrentPasswordForm):
    new = _new_password_field("New password")


class TokenForm(forms.Form):
    label = forms.CharField(label="What is it for?", max_length=Token.LABEL_LENGTH, validators=[printable])
