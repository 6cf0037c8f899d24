import html
import re

import pytest

SHEETS = """
Chevron
Name: House of Ashgrove
Territory: Western Rexia
Trait: Martial
Cross
Name: House of Bellmont
Territory: Upper Sudia
Trait: Prestigious
Crescent
Name: House of [b]*x*[/b] @all <i>
Territory: Dum
"""


class Master:
    """A game master at the desk of one table."""

    def __init__(self, caller, game="houses", seats=("proxy",) * 3, **more):
        self.caller = caller
        self.id = caller.make(game, players=len(seats), seats=seats, **more)

    def get(self, page):
        return self.caller.browser.get(f"/tables/{self.id}/{page}")

    def send(self, page, **given):
        return self.caller.browser.post(f"/tables/{self.id}/{page}", given, follow=True)

    def form(self):
        shown = self.get("desk/").context
        return {"moment": shown["moment"], "key": shown["key"]}

    def paste(self, text, **more):
        return self.send("desk/", text=text, **self.form() | more)

    def resolve(self):
        return self.send("desk/resolve/", question=self.get("desk/").context["questions"])

    def type(self, text, query="", caller=None):
        address = f"/api/v1/tables/{self.id}/orders?{query}"
        return (caller or self.caller).program.post(address, text, content_type="text/plain")

    def report(self, query=""):
        return self.caller.get(f"tables/{self.id}/report?{query}")

    @property
    def questions(self):
        return self.caller.view(self.id)["questions"]

    @property
    def missing(self):
        return self.get("desk/").context["missing"]

    @staticmethod
    def statuses(page):
        return [receipt.status for _, receipt in page.context["receipts"]]

    @staticmethod
    def words(page):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", page.text)).split())


@pytest.fixture
def open_table(host):
    return lambda *args, **more: Master(host, *args, **more)


@pytest.fixture
def master(open_table):
    """Three Houses, at the orders of Turn 1."""
    master = open_table()
    assert master.statuses(master.paste(SHEETS)) == ["accepted"] * 3
    return master
