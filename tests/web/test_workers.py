"""The server's workers say when they found nothing to do."""

from datetime import timedelta

import time_machine
from django.utils import timezone

from moothall.web.clocks import sweep
from moothall.web.tables.bots import BotRunner


def test_the_bots_are_idle_only_when_none_is_awaited(host):
    runner = BotRunner()
    host.make(players=2, seats=["me", "bot"])
    assert [runner.work().idle for _ in range(2)] == [False, True]


def test_the_clocks_are_idle_only_when_nothing_is_due(host):
    host.make(players=2, seats=["me", "me"], deadline_seconds=60)
    assert sweep.Sweeper().work().idle
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        sweep.beat(timedelta.max)
        assert not sweep.Sweeper().work().idle
