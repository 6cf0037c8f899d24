"""Two real servers, with a data folder each, on one PostgreSQL database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import pairwise

import httpx
import pytest
from django.db.utils import ConnectionHandler

from moothall.engine import MoothallError
from moothall.web.storage.postgres import database
from tests.web import postgres
from tests.web.online import act, assert_sound, finished, kinds, make, versions
from tests.web.server import ColdServer, eventually

pytestmark = pytest.mark.slow


def together(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


@pytest.fixture(scope="module")
def servers(cluster, tmp_path_factory, with_auction):
    """They start at the same moment, on a database that has no tables yet."""
    env = with_auction | {"DATABASE_URL": postgres.new_database(cluster)}
    both = [ColdServer(tmp_path_factory.mktemp("shared"), env) for _ in range(2)]
    with ExitStack() as running:
        together(*(lambda server=server: running.enter_context(server) for server in both))
        yield both
    for server in both:
        assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def clients(servers):
    first = servers[0].client("Rhoda")
    return first, servers[1].twin(first)


def test_a_move_on_one_reaches_a_stream_on_the_other(clients):
    for here, there in (clients, clients[::-1]):
        table = make(here, seats=["me", "me"])
        with versions(there, f"{table}/stream") as heard:
            next(heard)
            view = here.post(f"{table}/answers", json={"question": "red-1", "answer": 1}).json()
            assert (next(heard), there.get(table).json()) == (view["version"], view)


def test_whoever_signs_in_on_one_is_known_to_the_other(servers):
    cookies = {"moothall_session": servers[0].session_cookie("Rhoda")["value"]}
    assert "Rhoda" in httpx.get(f"{servers[1].url}/settings/", cookies=cookies, trust_env=False).text


def test_racing_moves_count_once(clients):
    def race(path, *bodies):
        posts = zip(clients * 2, bodies * (4 // len(bodies)), strict=True)
        replies = together(
            *(lambda c=c, body=body: c.post(f"{table}/{path}", json=body) for c, body in posts)
        )
        return sorted(reply.status_code for reply in replies)

    for _ in range(5):
        table = make(clients[0], seats=["me", "me"])
        assert (
            race("acts", {"act": "auction.toss", "answer": "copper", "key": "k", "seat": "red"}) == [200] * 4
        )
        assert (
            race("answers", {"question": "red-1", "answer": 1}, {"question": "blue-1", "answer": 2})
            == [200] * 4
        )
        rivals = ({"question": "red-2", "answer": word} for word in ("yes", "no"))
        assert race("answers", *rivals) == [200, 200, 409, 409]
        assert [kinds(clients[1], table).count(kind) for kind in ("auction.tossed", "auction.opened")] == [
            1,
            1,
        ]


def test_the_last_seats_and_the_last_votes_given_at_once_take_effect_once(servers, clients):
    host, guests = clients[0], {"blue": servers[0].client("Bram"), "green": servers[1].client("Greta")}

    def both(path, **body):
        posts = [(guest, f"{table}/{path.format(seat)}") for seat, guest in guests.items()]
        for reply in together(*(lambda c=c, path=path: c.post(path, json=body) for c, path in posts)):
            reply.raise_for_status()

    for _ in range(5):
        table = make(host, players=3, seats=["me", "open", "open"], public=True)
        both("seats/{}")
        (vote,) = host.post(f"{table}/manage", json={"action": "end"}).raise_for_status().json()["votes"]
        both("manage", action="vote", vote=vote["id"], agree=True)
        assert (host.get(table).json()["finished"], kinds(host, table).count("table.carried")) == (True, 1)
    assert_sound(servers[0])


def test_each_deadline_fires_once_and_each_bot_answers_once(servers, clients):
    pace = {"deadline_seconds": 1, "stand_in_after": None}
    timed = [make(client, seats=["me", "me"], **pace) for client in clients * 4]
    of_bots = [make(client, seats=["bot", "bot"]) for client in clients * 2]
    for table in of_bots:
        finished(clients[0], table)
    for table in timed:
        eventually(lambda table=table: clients[0].get(table).json()["clocks"]["asleep"])
        moves = servers[0].sql(
            "SELECT seat, made FROM tables_move WHERE 'tables/' || table_id = %s ORDER BY id", table
        )
        assert kinds(clients[1], table).count("table.missed") == len(moves) - 1
        # One that fired twice would answer the next question before its time.
        times = [made for seat, made in moves if seat != "blue"]
        assert [(later - earlier).total_seconds() >= 1 for earlier, later in pairwise(times)] == [True] * 3
    repeated = (
        "SELECT 1 FROM tables_move WHERE question <> '' GROUP BY table_id, question HAVING count(*) > 1"
    )
    assert servers[0].sql(repeated) == []


def test_a_lost_database_refuses_moves_and_everything_carries_on_when_it_is_back(cluster, servers, clients):
    here, there = clients
    name, table = servers[0].env["DATABASE_URL"].rpartition("/")[2], make(here, seats=["me", "bot"])
    bid = {"question": "red-1", "answer": 7}
    eventually(lambda: len(here.get(table).json()["view"]["awaited"]) == 1)
    with versions(there, f"{table}/stream") as heard:
        seen = next(heard)
        postgres.execute(cluster, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            postgres.execute(
                cluster,
                "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = %s",
                name,
            )
            refused = here.post(f"{table}/answers", json=bid)
            health = there.get(f"{servers[1].url}/healthz")
        finally:
            postgres.execute(cluster, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        assert (refused.status_code, health.status_code) == (503, 503)
        assert "cannot reach its database" in refused.json()["detail"]
        assert here.get(table).json()["version"] == seen
        assert here.post(f"{table}/answers", json=bid).json()["version"] == next(heard) == seen + 1
    assert finished(here, make(there, seats=["bot", "bot"]))["winners"]
    assert_sound(servers[0])


def test_a_move_made_while_nobody_listens_reaches_its_stream_and_so_do_later_ones(servers, clients):
    here, there = clients
    listeners = "FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'LISTEN%'"
    table = make(here, seats=["me", "me"])
    with versions(there, f"{table}/stream") as heard:
        next(heard)
        eventually(lambda: servers[0].sql(f"SELECT count(*) {listeners}") == [(2,)])
        servers[0].sql(f"SELECT pg_terminate_backend(pid, 9000) {listeners}")
        for question in ("red-1", "blue-1"):
            view = here.post(f"{table}/answers", json={"question": question, "answer": 1}).json()
            assert next(heard) == view["version"]


def test_a_session_has_time_limits_that_yield_to_the_operators_and_suit_a_pooler(cluster, django_db_blocker):
    assert "options" not in database(cluster)["OPTIONS"]
    given = database(f"{cluster}?options=-c%20lock_timeout%3D7s")
    names = ["lock_timeout", "idle_in_transaction_session_timeout", "tcp_keepalives_idle"]
    with django_db_blocker.unblock(), closing(ConnectionHandler({"default": given})["default"]) as session:
        cursor = session.cursor()
        assert [cursor.execute(f"SHOW {name}").fetchone()[0] for name in names] == ["7s", "1min", "30"]


def test_text_that_postgresql_cannot_hold_is_refused_plainly(clients):
    assert clients[0].get("tables/%00").status_code == 400
    table = make(clients[0], seats=["me", "bot"])
    assert "NUL" in act(clients[0], table, "toss", "copper", "\0")["detail"]


def test_the_url_gives_the_login_and_any_of_libpqs_parameters():
    read = database(" postgres://me:p%40ss@db.example.org:5433/games?sslmode=require&connect_timeout=9\n")
    login = [read[name] for name in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
    assert login == ["me", "p@ss", "db.example.org", "5433", "games"]
    assert (read["OPTIONS"]["sslmode"], read["OPTIONS"]["connect_timeout"]) == ("require", "9")


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:hush@localhost/games",
        "postgresql://me:hush@localhost",
        "postgresql://me:x@hush@localhost/games",
        "postgresql://me:hush%@localhost/games",
        "postgresql://me:hush@localhost/games?colour=red",
    ],
)
def test_a_bad_url_is_refused_without_showing_its_password(url):
    with pytest.raises(MoothallError, match="DATABASE_URL must be like") as refusal:
        database(url)
    assert "hush" not in str(refusal.value)
