from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.password_validation import validate_password

from moothall.web.accounts.models import NAME_LENGTH, Token, User, printable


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


class SignUpForm(forms.Form):
    name = name_field()
    password = _new_password_field("Password")


class GuestNameForm(forms.Form):
    name = name_field("Your name", "nickname")


class PasswordForm(forms.Form):
    current = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    new = _new_password_field("New password")

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_current(self) -> None:
        if not self.user.check_password(self.cleaned_data["current"]):
            raise forms.ValidationError("That is not your current password.")


class TokenForm(forms.Form):
    label = forms.CharField(label="What is it for?", max_length=Token.LABEL_LENGTH, validators=[printable])
