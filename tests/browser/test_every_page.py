"""What holds on every page: axe-core finds nothing serious, a game page is light, and an aid fits a sheet."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.person import DESKTOP, PHONE, Person
from tools.soak import TWENTY_ONE

pytestmark = pytest.mark.browser

MOST_BYTES = 300_000
# A map is one image to a screen reader, and a rulebook's rows are all alike: both only slow the search.
SKIPPED = ["#map > *", ".symbols", ".defs", ".rulebook :is(li, tr):nth-child(n + 3)", ".rulebook h2 ~ h2 ~ *"]
FAULTS = """async ([exclude, options]) => {
  const { violations } = await axe.run({ exclude }, { resultTypes: ["violations"], ...options });
  return violations.flatMap(({ id, nodes }) => nodes
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .map(({ target, failureSummary }) => `${location.pathname}: ${id} at ${target}. ${failureSummary}`));
}"""
SENT = """() => performance.getEntries()
  .filter((entry) => entry.encodedBodySize && !entry.name.endsWith(".woff2"))
  .map((entry) => entry.encodedBodySize)"""
STACKED = {"game": "thrones", "scenario": "mother-of-dragons-essos", "players": 6, "modules": TWENTY_ONE}


def serious_faults(page):
    """Only the colours differ in the dark."""
    page.evaluate(Axe().axe_script)
    page.emulate_media(color_scheme="light")
    found = page.evaluate(FAULTS, [SKIPPED, {}])
    page.emulate_media(color_scheme="dark")
    return found + page.evaluate(FAULTS, [SKIPPED, {"runOnly": ["color-contrast", "link-in-text-block"]}])


def at_first_orders(server, setup):
    """Ada holds every seat, so that nothing moves by itself."""
    api = server.client("Ada")
    path = "tables/" + api.post("tables", json=setup | {"seats": ["me"] * setup["players"]}).json()["id"]
    view = api.get(path).json()
    while (asked := view["questions"]) and not asked[0]["kind"].endswith(".orders"):
        view = api.post(
            f"{path}/answers", json={"question": asked[0]["id"], "answer": asked[0]["default"]}
        ).json()
    for act in view["acts"]:
        if act["act"] == "knights.make-knight":
            made = {"act": act["act"], "seat": act["seat"], "answer": act["default"], "key": act["seat"]}
            api.post(f"{path}/acts", json=made).raise_for_status()
    return f"{server.url}/{path}"


def ada_on(device, server, browser):
    ada = Person(browser, device)
    ada.context.add_cookies([server.session_cookie("Ada")])
    return ada


def faults_at(person, *urls):
    faults = []
    for url in urls:
        person.page.goto(url)
        assert not person.scrolls_sideways, url
        faults += serious_faults(person.page)
    return faults


def test_a_planted_fault_is_found_in_the_dark(browser):
    page = browser.new_page()
    page.set_content(
        "<html lang=en><title>Dusk</title><style>@media (prefers-color-scheme: dark) { p { color: #ddd } }"
        "</style><p>Pale words"
    )
    assert ["color-contrast" in fault for fault in serious_faults(page)] == [True]


def test_the_hall(server, browser):
    waiting = server.client("Ada").post(
        "tables", json={"game": "houses", "players": 2, "seats": ["me", "open"]}
    )
    strangers = ["", "sign-in/", "nowhere/", "rules/houses/"]
    assert faults_at(Person(browser, PHONE), *(f"{server.url}/{path}" for path in strangers)) == []
    members = ["", "settings/", "games/thrones/new/?modules=pacts", f"tables/{waiting.json()['id']}/"]
    members.append(f"{members[-1]}screen/")
    assert faults_at(ada_on(DESKTOP, server, browser), *(f"{server.url}/{path}" for path in members)) == []


@pytest.mark.parametrize(
    ("setup", "device", "others"),
    [
        ({"game": "thrones", "players": 3}, PHONE, ["replay/", "aids/?for=stark", "manage/"]),
        (STACKED, DESKTOP, []),
        ({"game": "houses", "players": 2}, DESKTOP, ["desk/", "report/", "screen/"]),
        ({"game": "nations", "players": 1}, DESKTOP, []),
        (
            {"game": "knights", "players": 2},
            DESKTOP,
            [f"play/?page={tab}" for tab in ("encounter", "screen")],
        ),
    ],
    ids=["thrones", "twenty-one-modules", "houses", "nations", "knights"],
)
def test_a_game_page_is_light_and_open_to_all(server, browser, setup, device, others):
    table, ada = at_first_orders(server, setup), ada_on(device, server, browser)
    assert faults_at(ada, f"{table}/play/") == []
    sent = ada.page.evaluate(SENT)
    assert len(sent) > 10
    assert sum(sent) < MOST_BYTES
    assert faults_at(ada, *(f"{table}/{path}" for path in others)) == []


@pytest.mark.parametrize(
    "setup",
    [
        {"game": "thrones", "players": 3, "modules": ["house-powers", "pacts"]},
        {"game": "thrones", "scenario": "a-feast-for-crows", "players": 4},
        {"game": "thrones", "scenario": "mother-of-dragons-essos", "players": 8},
    ],
    ids=["two-modules", "crows", "dragons"],
)
def test_each_house_aid_is_printed_on_one_side(server, browser, setup):
    table = at_first_orders(server, setup)
    page = ada_on(DESKTOP, server, browser).page
    page.goto(f"{table}/play/")
    page.get_by_text("Menu").click()
    page.get_by_role("link", name="House aids").click()
    page.wait_for_url("**/aids/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == setup["players"]
