"""Modules from other packages, on a real server: the guide's example, and some faulty ones."""

import httpx
import pytest

from tests.docs.manual import ROOT, install
from tests.web.server import Server

pytestmark = pytest.mark.slow
FAULTY = {
    "garbled": "def module(:",
    "quitter": "raise SystemExit('No.')",
    "brittle": """
from moothall.engine import Module
from moothall.games.thrones.steps.planning import reveal_orders

module = Module("brittle", "Brittle")

@module.step(after=reveal_orders)
def snap(game):
    game.power("a secret")
""",
}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A folder for PYTHONPATH, so that the project's own environment stays as it is."""
    folder = tmp_path_factory.mktemp("installed")
    install(ROOT / "examples" / "underdog", folder)
    for name, source in FAULTY.items():
        (folder / f"{name}.py").write_text(source)
    (package := folder / "faulty-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: faulty\nVersion: 1\n")
    points = "".join(f"{name} = {name}:module\n" for name in FAULTY)
    (package / "entry_points.txt").write_text(f"[moothall.thrones.modules]\n{points}")
    return {"PYTHONPATH": str(folder)}


@pytest.fixture(scope="module")
def server(installed, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), installed) as server:
        yield server


@pytest.fixture(scope="module")
def host(server):
    return server.client("Ada")


def make(host, module):
    return host.post(
        "tables", json={"game": "thrones", "players": 3, "modules": [module], "seats": ["me"] * 3}
    )


def answer_by_default(host, table, view):
    question = view["questions"][0]
    return host.post(f"{table}/answers", json={"question": question["id"], "answer": question["default"]})


def test_the_example_is_played_through_the_api(host):
    table = f"tables/{make(host, 'underdog').json()['id']}"
    view, asked = host.get(table).json(), []
    while asked.count("underdog.beg") < 2:
        asked.append(view["questions"][0]["kind"])
        view = answer_by_default(host, table, view).raise_for_status().json()
    log = [event["text"] for event in host.get(f"{table}/events").json()["events"]]
    assert "Baratheon gives up 1 power (Underdog)." in log
    assert (log.count("Lannister gains 1 power (Underdog)."), "Round 2" in log) == (2, True)


@pytest.mark.parametrize("name", ["garbled", "quitter"])
def test_a_module_that_cannot_load_is_named_and_left_out(server, host, name):
    assert f'"{name}" failed to load' in server.log
    refused = make(host, name)
    assert (refused.status_code, f'"{name}" failed to load' in refused.json()["detail"]) == (422, True)
    page = httpx.get(f"{server.url}/games/thrones/new/", trust_env=False, timeout=30).text
    assert ("garbled, quitter." in page, 'id="module-underdog"' in page) == (True, True)


def test_a_module_that_fails_in_play_is_named_and_changes_nothing(server, host):
    table = f"tables/{make(host, 'brittle').json()['id']}"
    view = host.get(table).json()
    while (reply := answer_by_default(host, table, view)).is_success:
        view = reply.json()
    assert 'The fault arose in the module "brittle".' in reply.json()["detail"]
    assert ("a secret" in reply.text, "a secret" in server.log) == (False, True)
    assert host.get(table).json() == view
    assert make(host, "underdog").status_code == 201
