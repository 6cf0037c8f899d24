"""The routes, requests and addresses that the docs show."""

import json
import re
import subprocess
import sys

import pytest

from tests.docs.manual import PAGES, block
from tests.web.callers import Caller
from tests.web.server import Server


@pytest.fixture
def reader(transactional_db):
    return Caller("Reader")


def shown(page, key):
    """The JSON in the page's running text that begins with this key."""
    return json.loads(re.search(rf'`(\{{"{key}": .+?)`', PAGES[page])[1])


@pytest.mark.slow
def test_the_script_plays_a_whole_game(tmp_path):
    # Houses is much the shortest game, and the script knows nothing of either.
    game = '"game": "houses", "options": {"turn_limit": 2}'
    script = block("api.md", "import sys").replace('"game": "thrones"', game)
    with Server(tmp_path) as server:
        command = [sys.executable, "-c", script, server.url, server.token("Reader")]
        played = subprocess.run(command, env={}, capture_output=True, text=True, timeout=300)
    assert (played.stderr, bool(re.fullmatch(r"Won by [\w -]+\n", played.stdout))) == ("", True)


def test_the_routes_in_the_docs_are_those_of_the_server(reader):
    rows = re.findall(r"^\| `(GET|POST) (tables[^`?]*)", "\n".join(PAGES.values()), re.MULTILINE)
    served = {
        (method.upper(), re.sub(r"{\w+}", "X", path).removeprefix("/api/v1/"))
        for path, methods in reader.get("openapi.json").json()["paths"].items()
        for method in methods
    }
    assert {(method, re.sub(r"[A-Z]+", "X", path)) for method, path in rows} == served


def test_a_table_with_fixed_times_is_given_more_time(reader):
    table = reader.make("thrones", players=3, deadline_times=shown("api.md", "weekdays"))
    before = reader.view(table)["clocks"]["seats"]
    assert (
        reader.post(f"tables/{table}/manage", shown("api.md", "action")).json()["clocks"]["seats"] != before
    )


def test_a_correction(reader):
    table, change = (
        reader.make("thrones", players=3, seats=["proxy"] * 3),
        shown("putting-right.md", "correction"),
    )
    corrected = reader.post(f"tables/{table}/corrections", {"changes": [change]}).json()
    assert corrected["view"]["state"]["thrones"]["threat"] == change["answer"]


def test_a_knights_attack_with_real_dice(reader):
    table = reader.make("knights", players=2, seats=["me", "bot"])
    acts = [
        ("real-dice", {}),
        ("make-knight", {"name": "Ada"}),
        ("swear", {}),
        ("bring", {"profile": "Bandit", "count": 2}),
        ("start-combat", {}),
    ]
    for act, answer in acts:
        made = reader.post(f"tables/{table}/acts", {"act": f"knights.{act}", "answer": answer, "key": act})
        assert made.status_code == 200, made.json()
    attack = reader.post(f"tables/{table}/acts", block("knights.md", "knights.attack").encode())
    assert attack.status_code == 200, attack.json()
    assert any("8, 3" in event["text"] for event in reader.events(table))


def test_the_address_of_a_set_up(reader):
    address = block("playing.md", "/games/thrones/new/").strip()
    page = reader.browser.get(address).context
    assert (page["link_problem"], page["form"].link()) == ("", address)
