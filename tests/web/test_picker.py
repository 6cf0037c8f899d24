"""Choosing modules on the new-table page: what each brings, why one is barred, presets and links."""

from typing import Annotated, Literal

import pytest
from bs4 import BeautifulSoup
from msgspec import Meta

from moothall.engine import SEATS, Data, Module, Preset, Scenario, offer
from moothall.web.tables.models import Table

NEW, LIVE = "/games/auction/new/", {"HX-Request": "true"}


class Tolls(Data, rename="kebab"):
    goods: tuple[Literal["wool", "wine", "salt"], ...] = ("wool", "wine")
    last_day: Annotated[int | None, Meta(title="Last day")] = 20
    by_weight: dict[str, int] = {}


LEVY = Preset(
    "levy", "The levy", "Pay up.", ("bailiff",), ("fair", "harbour"), 2, {"tax.rate": 8}, ("tax.paid_in",)
)
CLASH = Preset("clash", "Clash", "", ("tax", "free-port"))
JAMMED = Module("jammed", "Jammed")
JAMMED.changes(SEATS)(lambda game, seats: 1 / 0)
MORE = [
    Module("tolls", "Tolls", options=Tolls, presets=[LEVY, CLASH]),
    Module("duel", "Duel", players=[2]),
    Module("docks", "Docks", scenarios=["harbour"]),
    Module("smugglers", "Smugglers", requires=["customs"]),
    JAMMED,
]


@pytest.fixture(autouse=True)
def more_modules(auction, monkeypatch):
    offered = offer("auction")
    for module in MORE:
        monkeypatch.setitem(offered.modules.found, module.name, module)
    monkeypatch.setitem(offered.modules.homes, "jammed", __name__)
    monkeypatch.setitem(offered.scenarios.found, "harbour", Scenario("harbour", "The harbour", (2, 3)))


def page(response):
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def row(shown, name):
    """Whether a module is ticked, whether it can be changed, and what is said of it."""
    box = shown.find(id=f"module-{name}")
    why = box.parent.find(class_="why")
    return box.has_attr("checked"), not box.has_attr("disabled"), why.text if why else ""


def sent(shown):
    """What a browser would send from the form as it stands."""
    form, data = shown.find(id="setup").find_parent("form"), {}
    for field in form.select("input[name]:not([disabled]):not([type=file])"):
        if field["type"] not in ("checkbox", "radio") or field.has_attr("checked"):
            data.setdefault(field["name"], []).append(field.get("value", ""))
    for field in form.select("select:has([selected])"):
        data[field["name"]] = field.select_one("[selected]")["value"]
    return data


@pytest.mark.parametrize(
    ("ticked", "name", "expected"),
    [
        ([], "bailiff", (False, True, "Brings in Tax.")),
        (["bailiff"], "tax", (True, False, "Comes with Bailiff.")),
        (["bailiff"], "free-port", (False, False, "It cannot be used with Tax: a free port pays none.")),
        (["free-port"], "tax", (False, False, "It cannot be used with Free port: a free port pays none.")),
        (
            ["free-port"],
            "bailiff",
            (False, False, "It needs Tax, which cannot be used with Free port: a free port pays none."),
        ),
        ([], "duel", (False, False, "It is for 2 players.")),
        (["duel"], "duel", (True, True, "It is for 2 players.")),
        ([], "docks", (False, False, "It is only for The harbour.")),
        ([], "smugglers", (False, False, "It needs a module that this server lacks.")),
    ],
)
def test_a_module_says_what_it_brings_and_why_it_is_barred(client, ticked, name, expected):
    assert row(page(client.post(NEW, {"players": 3, "modules": ticked}, headers=LIVE)), name) == expected


def test_a_module_that_no_longer_fits_costs_the_others_none_of_their_options(client):
    chosen = {"players": 3, "modules": ["duel", "tax"], "option-tax.rate": 7, "guest": "Gil"}
    shown = page(client.post(NEW, chosen))
    assert shown.find(id="share").text.strip() == "Duel does not fit. It is for 2 players."
    assert (sent(shown)["option-tax.rate"], Table.objects.count()) == (["7"], 0)


@pytest.mark.parametrize("goods", [[], ["salt", "wine"], ["wool", "wine"]])
def test_a_link_makes_the_same_table_and_names_only_what_was_changed(client, goods):
    chosen = {
        "scenario": "harbour",
        "players": 2,
        "modules": ["tolls", "bailiff"],
        "option-tax.strict": "False",
        "option-tolls.goods": ["", *sorted(goods)],
        "option-tolls.last-day": "",
        "option-tolls.by-weight": '{"wool, raw": 2}',
    }
    live = client.post(NEW, chosen, headers=LIVE)
    link = live.headers["HX-Replace-Url"]
    assert page(live).select_one("#share input")["value"] == f"http://testserver{link}"
    assert "tax.rate" not in link
    room = client.post(NEW, {**chosen, "guest": "Gil"}, follow=True)
    for address in (link, page(room).find("a", string="New table like this")["href"]):
        client.post(NEW, sent(page(client.get(address))))
    first, *copies = (table.setup for table in Table.objects.all())
    assert copies == [first, first]
    expected = {"tax.strict": False, "tolls.goods": goods, "tolls.last-day": None}
    assert first.options.items() >= expected.items()
    assert first.options["tolls.by-weight"] == {"wool, raw": 2}


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("modules=tax,tithe", 'no module "tithe"'),
        ("modules=tax&option=tax.rate=99", 'tax.rate cannot be "99"'),
        ("modules=tax&option=<b>", 'no option "<b>"'),
        ("modules=tax&players=9", "not 9"),
        ("modules=tax&scenario=moon", 'no scenario "moon"'),
        ("modules=tax,jammed", 'The fault arose in the module "jammed"'),
    ],
)
def test_a_bad_link_says_why_and_keeps_what_it_can(client, query, said):
    shown = page(client.get(f"{NEW}?{query}"))
    assert said in shown.find(role="alert").text
    assert row(shown, "tax")[0]


def test_a_preset_fills_in_the_form_with_the_choices_that_it_leaves_open(client, caplog):
    (preset,) = page(client.get(NEW)).select(".presets form")
    assert 'preset "clash" is left out' in caplog.text
    assert [field["name"] for field in preset.select("select")] == ["scenario", "tax.paid_in"]
    form = page(client.post(preset["action"], {"scenario": "harbour", "tax.paid_in": "grain"}, follow=True))
    assert not Table.objects.exists()
    client.post(NEW, {**sent(form), "guest": "Gil"})
    setup = Table.objects.get().setup
    assert (setup.scenario, setup.players, setup.modules) == ("harbour", 2, ("tax", "bailiff"))
    assert (setup.options["tax.rate"], setup.options["tax.paid_in"]) == (8, "grain")


def test_one_tap_plays_a_preset_against_bots(client):
    assert client.post("/games/auction/presets/levy/", {"play": "", "scenario": "moon"}).status_code == 422
    assert client.post("/games/auction/presets/tithe/").status_code == 404
    assert "Bid for the lot." in client.post("/games/auction/presets/levy/", {"play": ""}, follow=True).text
    assert Table.objects.get().setup.options["tax.rate"] == 8


@pytest.mark.parametrize(
    ("query", "warned"),
    [
        ("modules=dragon-house-rules,new-ports", True),
        ("modules=dragon-house-rules,new-ports&option=dragon-house-rules.sea-trade=false", False),
        ("modules=dragon-house-rules,new-ports&scenario=mother-of-dragons-essos", False),
        ("modules=dragon-house-rules", False),
    ],
)
def test_a_caution_is_given_only_for_the_set_up_that_it_concerns(client, query, warned):
    shown = page(client.get(f"/games/thrones/new/?{query}"))
    assert ("No new port can be built" in shown.find(id="share").text) == warned
