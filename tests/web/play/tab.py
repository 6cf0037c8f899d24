"""A browser tab without scripts: it reads the page and submits its buttons."""

import json
from dataclasses import dataclass

from django.test import Client
from django.urls import reverse
from lxml import etree


@dataclass
class Control:
    attributes: dict
    text: str = ""

    @property
    def name(self):
        if self.attributes.get("id") == "confirm":
            return "Confirm"
        return self.attributes.get("aria-label") or " ".join(self.text.split())

    @property
    def press(self):
        return json.loads(self.attributes["value"])

    @property
    def enabled(self):
        return "disabled" not in self.attributes


class Reading:
    """The parser calls `start`, `end`, `data` and `close`."""

    def __init__(self, html):
        self.buttons, self.elements, self._words, self._button = [], [], [], None
        etree.fromstring(html, etree.HTMLParser(target=self))

    def start(self, tag, attributes):
        self.elements.append(found := dict(attributes))
        self._words += [" ", found.get("title", ""), " ", found.get("aria-label", ""), " "]
        if tag == "button" and found.get("name") == "press":
            self._button = Control(found)
            self.buttons.append(self._button)

    def end(self, tag):
        self._words.append(" ")
        if tag == "button":
            self._button = None
        elif tag == "svg" and self._button:
            self._button.text = ""

    def data(self, text):
        self._words.append(text)
        if self._button:
            self._button.text += text

    def close(self):
        self.text = " ".join("".join(self._words).split())

    def values(self, attribute):
        return [element[attribute] for element in self.elements if attribute in element]


class Tab:
    def __init__(self, user, table, page="play:board"):
        self.client = Client()
        if user:
            self.client.force_login(user)
        self.url = reverse(page, args=[table.id])
        self.desk = ""
        self._read(self.client.get(self.url))
        self.first_ids = set(self.page.values("id"))

    def _read(self, response):
        assert response.status_code == 200
        self.html = response.content.decode()
        self.page = Reading(self.html)
        self.desk = next(element["value"] for element in self.page.elements if element.get("id") == "desk")
        return self

    def send(self, press=None):
        """Without a press it is a live update."""
        fields = {"desk": self.desk, "press": json.dumps(press) if press else "", "parts": ""}
        return self._read(self.client.post(self.url, fields))

    def button(self, name):
        found = [button for button in self.page.buttons if button.name == name]
        assert found, f"No {name!r} among {self.offered}"
        return found[0]

    def press(self, *names):
        for name in names:
            assert self.button(name).enabled
            self.send(self.button(name).press)
        return self

    def type(self, text):
        return self.send(json.loads(self.page.values("data-press")[0]) | {"value": text})

    @property
    def offered(self):
        return [button.name for button in self.page.buttons if button.enabled]

    @property
    def answer(self):
        return self.button("Confirm").press.get("value")
