"""The program as docs/hosting.md has it installed and set up."""

import os
import re
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import httpx
import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.web.server import MOOTHALL, ColdServer, Server

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[3]
PUBLIC = "games.example.org"
SEATS = {"thrones": ["me"] * 3, "houses": ["me", "bot"], "nations": ["me"] * 2, "knights": ["me"] * 2}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    (path,) = WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path_factory.mktemp("dist")), versions=["standard"]
    )
    return zipfile.ZipFile(path)


def test_the_wheel_holds_every_file_of_the_package(wheel):
    files = (path for path in (ROOT / "src").rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    assert {path.relative_to(ROOT / "src").as_posix() for path in files} <= set(wheel.namelist())


def test_the_wheel_serves_and_plays_away_from_the_checkout(wheel, tmp_path, monkeypatch):
    """It borrows this environment's libraries, but not the hook that leads to the checkout."""
    wheel.extractall(site := tmp_path / "site")
    command = tmp_path / "moothall"
    command.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" -S -c "from moothall.cli import main; main()" "$@"\n'
    )
    command.chmod(0o700)
    monkeypatch.setattr(Server, "program", (str(command),))
    monkeypatch.chdir(tmp_path)
    with Server(tmp_path, {"PYTHONPATH": f"{site}{os.pathsep}{sysconfig.get_path('purelib')}"}) as server:
        ada = server.client("Ada")
        for game, seats in SEATS.items():
            table = ada.post("tables", json={"game": game, "seats": seats, "public": True}).json()["id"]
            for question in ada.get(f"tables/{table}").json()["questions"][:1]:
                answer = {"question": question["id"], "answer": question["default"]}
                assert ada.post(f"tables/{table}/answers", json=answer).status_code == 200
            page = ada.get(f"{server.url}/tables/{table}/play/").raise_for_status().text
            for path in (*re.findall(r'"(/static/[^"]+)"', page), f"/rules/{game}/"):
                ada.get(server.url + path).raise_for_status()
            if game == "thrones":
                assert "Winterfell" in page
                picture = re.search(r"/maps/\S+?\.png", ada.get(f"tables/{table}/report?format=bbcode").text)[
                    0
                ]
                assert ada.get(server.url + picture).content.startswith(b"\x89PNG")
        assert ada.get(f"{server.url}/static/fonts/eb-garamond-bold.woff2").content.startswith(b"wOF2")
    assert "Traceback" not in server.log


@pytest.fixture(scope="module")
def documented():
    """The settings in the manual's systemd unit."""
    return dict(
        re.findall(r"^Environment=(MOOTHALL_URL)=(\S+)$", (ROOT / "docs/hosting.md").read_text(), re.M)
    )


@pytest.fixture(scope="module")
def hosted(documented, tmp_path_factory):
    env = documented | {"MOOTHALL_LIMITS": "requests=20"}
    with ColdServer(tmp_path_factory.mktemp("hosted"), env) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture
def proxy(hosted):
    with httpx.Client(base_url=hosted.url, trust_env=False) as client:
        yield client


def test_djangos_deployment_check_is_clean(hosted):
    command = [MOOTHALL, "manage", "check", "--deploy", "--fail-level", "WARNING", "--data", hosted.data]
    checked = subprocess.run(command, env=hosted.env, capture_output=True, text=True)
    assert "no issues (2 silenced)" in checked.stdout


def test_behind_a_proxy_cookies_are_secure_and_plain_http_is_sent_on(proxy):
    sent_on = proxy.get("/sign-up/", headers={"X-Forwarded-Proto": "http"})
    assert sent_on.headers["Location"] == f"https://{PUBLIC}/sign-up/"
    assert proxy.get("/healthz").status_code == 200

    page = proxy.get("/sign-up/", headers={"Host": PUBLIC})
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    form = {"name": "Ada", "password": "a quiet harbour"}
    form["csrfmiddlewaretoken"] = re.search(r'csrfmiddlewaretoken" value="(\w+)', page.text)[1]
    headers = {"Host": PUBLIC, "Cookie": page.headers["Set-Cookie"].partition(";")[0]}
    forged = proxy.post("/sign-up/", data=form, headers=headers | {"Origin": "https://example.com"})
    assert forged.status_code == 403
    made = proxy.post("/sign-up/", data=form, headers=headers | {"Origin": f"https://{PUBLIC}"})
    cookies = made.headers.get_list("Set-Cookie")
    assert any(cookie.startswith("moothall_session") for cookie in cookies)
    assert all(flag in cookie for cookie in cookies for flag in ("Secure", "HttpOnly", "SameSite=Lax"))


def test_requests_are_counted_by_the_address_that_the_proxy_gives(proxy):
    forwarded = [proxy.get("/healthz", headers={"X-Forwarded-For": "192.0.2.1"}) for _ in range(21)]
    assert [answer.status_code for answer in forwarded] == [200] * 20 + [429]
    assert proxy.get("/healthz").status_code == 200


def test_a_large_request_is_refused_in_words(proxy):
    large = proxy.post("/api/v1/tables", json={"game": "x" * 3 * 2**20})
    assert large.status_code == 413
    assert large.json() == {"detail": "The request is too large. The most is 2.5 MB."}
    chunked = proxy.post("/api/v1/tables", content=(b" " * 2**16 for _ in range(50)))
    assert (chunked.status_code, proxy.get("/healthz").status_code) == (413, 200)
