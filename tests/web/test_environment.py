"""Settings as a file of environment variables leaves them."""

import runpy

import pytest

from moothall.engine import MoothallError
from moothall.web import settings


def read(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"MOOTHALL_{name}", value)
    return runpy.run_path(settings.__file__)


@pytest.mark.parametrize("tail", [" ", "\r"])
def test_what_trails_a_value_is_no_part_of_it(monkeypatch, tmp_path, tail):
    given = {"URL": "https://Games.example.org/", "DATA": tmp_path, "NTFY_URL": "https://ntfy.example.org"}
    found = read(monkeypatch, **{name: f"{value}{tail}" for name, value in given.items()})
    assert found["CSRF_TRUSTED_ORIGINS"] == ["https://games.example.org"]
    assert (found["DATA"], found["NTFY_URL"]) == (tmp_path, "https://ntfy.example.org")


@pytest.mark.parametrize("url", ["games.example.org", '"https://example.org"', "https://example.org/games"])
def test_a_bad_public_address_is_named(monkeypatch, url):
    with pytest.raises(MoothallError, match="MOOTHALL_URL must be like"):
        read(monkeypatch, URL=url)
