"""A Dask cluster of two worker processes, on the loopback interface."""

import json
import os
import signal
import socket
import sys

import pytest
from distributed import Client, LocalCluster

from moothall import MoothallError, cli, set_up
from moothall.engine.records import read_record, verify
from moothall.lab import Plan, simulate, workers

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=tmp_path_factory.mktemp("dask"),
    ) as cluster:
        yield cluster


def test_the_command_gives_the_same_report_and_saves_records_on_this_machine(cluster, capsys, tmp_path):
    def report(*more):
        assert cli.run(["simulate", "thrones", "--players=3", "--games=5", "--json", *more]) == 0
        return json.loads(capsys.readouterr().out) | {"cpu_seconds": 0}

    assert report("--scheduler", cluster.scheduler_address, "--save", str(tmp_path)) == report()
    assert len(list(tmp_path.iterdir())) == 5
    assert verify(read_record((tmp_path / "thrones-5.json").read_bytes())).difference is None


def test_a_worker_with_other_rules_is_refused(cluster, monkeypatch):
    rules = set_up("thrones", players=3)
    monkeypatch.setattr(rules.game.base, "rules_version", 1000)
    with pytest.raises(MoothallError, match="another version of the rules"):
        simulate(rules, Plan(), range(1), scheduler=cluster.scheduler_address)


def test_the_digest_is_the_same_though_a_worker_is_killed(cluster, monkeypatch):
    monkeypatch.setattr(workers, "GAMES_IN_A_TASK", 1)
    rules, seeds, killed = set_up("thrones", players=3), range(16), []
    with Client(cluster, set_as_default=False) as client:
        processes = client.run(os.getpid)

        def kill_a_busy_worker(played):
            busy = [] if killed else [worker for worker, tasks in client.processing().items() if tasks]
            for worker in busy[:1]:
                os.kill(processes[worker], signal.SIGKILL)
                killed.append(worker)

        shared = simulate(rules, Plan(), seeds, each=kill_a_busy_worker, scheduler=cluster.scheduler_address)
        assert killed[0] not in client.nthreads()
    assert (shared.finished, shared.digest) == (16, simulate(rules, Plan(), seeds).digest)


def refusal(address, capsys):
    assert cli.run(["simulate", "thrones", "--scheduler", address]) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    return err


def test_an_address_where_no_scheduler_listens_is_named(capsys, monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert f'Cannot reach a Dask scheduler at "{address}"' in refusal(address, capsys)
        assert "Cannot reach" in refusal(f"pigeon://{address}", capsys)
    assert "empty" in refusal(" ", capsys)


def test_without_dask_the_extra_is_named(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert 'pip install ".[dask]"' in refusal("unused", capsys)
