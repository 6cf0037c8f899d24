from typing import Any

from django import template
from django.conf import settings
from django.template import Context

from moothall.web.notices import services
from moothall.web.notices.models import Channel
from moothall.web.notices.pages import ChannelForm
from moothall.web.tables.models import Seat

register = template.Library()


@register.simple_tag(takes_context=True)
def moves_waiting(context: Context) -> str:
    """The start of a page's title: at how many tables it is the user's move."""
    user = context.get("user")
    if user is None or not user.is_authenticated:
        return ""
    count = Seat.objects.filter(user=user, awaited=True).values("table").distinct().count()
    return f"({count}) " if count else ""


@register.inclusion_tag("notices/settings.html", takes_context=True)
def notice_settings(context: Context) -> dict[str, Any]:
    channel = Channel.objects.filter(user=context["user"]).exclude(service="").first()
    chosen = {"service": channel.service, "address": channel.address} if channel else {}
    return {
        "channel": channel,
        "form": context.get("channel_form") or ChannelForm(context["request"], initial=chosen),
        "services": services.allowed(),
        "mail": services.MAIL,
        "has_mail": bool(settings.EMAIL_HOST),
    }
