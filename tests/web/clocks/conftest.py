from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from moothall.web.clocks import sweep
from moothall.web.clocks.sweep import Sweeper
from tests.web.callers import deliver_all
from tests.web.clocks import services as mocks
from tests.web.clocks.helpers import choose, link_in

# A Monday.
START = datetime(2030, 3, 4, 12, tzinfo=UTC)


class Time:
    """The server's clock, and its workers, in the test's hands."""

    def __init__(self, traveller):
        self._traveller = traveller

    def jump(self, **length):
        """Time passes with the server down."""
        self._traveller.shift(timedelta(**length))

    def passes(self, **length):
        """Time passes with the server up."""
        self.jump(**length)
        sweep.beat(timedelta.max)
        self.restart()

    def restart(self):
        for _ in range(200):
            if Sweeper().work().seconds > 0:
                deliver_all()
                return
        raise AssertionError("The clocks never come to rest.")


@pytest.fixture
def time(auction):
    with time_machine.travel(START, tick=False) as traveller:
        yield Time(traveller)


@pytest.fixture
def timed(time, host, friend):
    """Makes an auction in which the host is Red and the friend Blue, by default with 100 minutes a move."""

    def make(players=2, **more):
        seats = ["me", "open", "bot"][:players]
        table = host.make(players=players, seats=seats, **{"deadline_seconds": 6000} | more)
        friend.join(table, "blue", host)
        return table

    return make


@pytest.fixture
def mail(settings):
    with mocks.mail_server() as server:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server


@pytest.fixture
def subscribe(mail, time):
    def subscribe(caller):
        choose(caller, "email", f"{caller.user.name}@example.org", zone="Asia/Tokyo")
        time.passes()
        caller.browser.post(link_in(*mail.take()), {"confirm": ""})

    return subscribe
