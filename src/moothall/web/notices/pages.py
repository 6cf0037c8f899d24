"""Choosing where one's notices go."""

from datetime import timedelta
from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from moothall.web.accounts import preferences
from moothall.web.accounts.forms import check_current
from moothall.web.accounts.models import User, new_key
from moothall.web.clocks.pace import zones
from moothall.web.notices import outbox, services
from moothall.web.notices.models import Channel, Notice
from moothall.web.parts import origin
from moothall.web.tables.errors import Conflict
from moothall.web.tables.writer import writes

# Anyone can type a stranger's address, so first messages are rationed.
BETWEEN_GREETINGS = timedelta(minutes=1)


class ChannelForm(forms.Form):
    service = forms.ChoiceField(label="Send them by", required=False)
    address = forms.CharField(label="To", max_length=300, required=False)
    zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-own-zone": True}))
    current = forms.CharField(
        label="Your Moothall password",
        help_text="We ask because a forgotten password is reset by way of this address.",
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, auto_id="notices_%s", initial=initial)
        self.request = request
        if services.MAIL not in services.allowed() or not cast(User, request.user).has_usable_password():
            del self.fields["current"]
        offered = [(name, service.name) for name, service in services.allowed().items()]
        cast(forms.ChoiceField, self.fields["service"]).choices = [("", "No notices"), *offered]

    def clean_address(self) -> str:
        service, address = self.cleaned_data.get("service"), self.cleaned_data["address"]
        if service:
            services.check(service, address)
        return str(address) if service else ""

    def clean_current(self) -> None:
        if self.cleaned_data.get("service") == services.MAIL:
            check_current(self.request, self.cleaned_data["current"])

    def clean_zone(self) -> str:
        return str(self.cleaned_data["zone"]) if self.cleaned_data["zone"] in zones() else "UTC"


@writes
def _choose(user: User, service: str, address: str, zone: str, site: str) -> Channel:
    """The row stays when notices are turned off, because it remembers the last greeting."""
    channel, now = Channel.objects.select_for_update().get_or_create(user=user)[0], timezone.now()
    if service and channel.greeted and now - channel.greeted < BETWEEN_GREETINGS:
        raise Conflict("A message has only just been sent. Try again in a minute.")
    if (service, address) != (channel.service, channel.address):
        channel.confirmed, channel.code = service not in ("", services.MAIL), new_key()
    channel.service, channel.address, channel.zone, channel.site = service, address, zone, site
    channel.failing = False
    (channel.notices.filter(table=None) if channel.confirmed else channel.notices.all()).delete()
    if service:
        channel.greeted = now
        text = "Your notices will come here." if channel.confirmed else "Somebody asked for notices here."
        Notice.objects.create(channel=channel, kind=outbox.GREETING, text=text, send_at=now)
    channel.save()
    return channel


@require_POST
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    form = ChannelForm(request, request.POST)
    if form.is_valid():
        form.cleaned_data.pop("current", None)
        try:
            channel = _choose(cast(User, request.user), site=origin(request), **form.cleaned_data)
        except Conflict as error:
            form.add_error(None, str(error))
        else:
            sent = (
                "A test is on its way." if channel.confirmed else "Open the link that is being sent to you."
            )
            messages.success(request, f"Saved. {sent}" if channel.service else "You will get no notices.")
            return redirect("accounts:settings")
    return preferences.settings(request, channel_form=form)


@writes
def _set_confirmed(code: str, confirmed: bool) -> None:
    Channel.objects.filter(code=code).update(confirmed=confirmed)
    Notice.objects.filter(channel__code=code).delete()


@never_cache
def address(request: HttpRequest, code: str) -> HttpResponse:
    """The link in every e-mail. It asks first, because mail programs open links to check them."""
    channel = Channel.objects.filter(code=code, service=services.MAIL).first()
    if channel is None:
        raise Http404("That link is for an address that is no longer in use.")
    if request.method == "POST":
        _set_confirmed(code, "confirm" in request.POST)
        return redirect(request.path)
    return render(request, "notices/address.html", {"channel": channel})
