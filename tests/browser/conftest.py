import asyncio
import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.web.home_network import NAME
from tests.web.server import Server


@pytest.fixture
def violations():
    """What the content security policy blocked, on any page. A test fails if it leaves any here."""
    blocked = []
    yield blocked
    assert blocked == []


@pytest.fixture(scope="session")
def chromium():
    # The shell has no windows to draw, and so is much the quicker.
    if not (program := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("There is no chromium on the PATH.")
    with sync_playwright() as playwright:
        # With no graphics card, emulating one costs more than drawing in software.
        flags = ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]
        launched = playwright.chromium.launch(executable_path=program, args=flags)
        loop = asyncio.get_running_loop()
        yield launched, loop
        asyncio._set_running_loop(loop)
        launched.close()


@pytest.fixture
def browser(chromium, violations, monkeypatch):
    """Playwright's event loop is put aside between tests, because Django refuses to work beside one."""
    browser, loop = chromium
    asyncio._set_running_loop(loop)
    monkeypatch.setattr(browser, "new_context", partial(_watched, browser.new_context, violations))
    monkeypatch.setattr(browser, "new_page", lambda **device: browser.new_context(**device).new_page())
    try:
        yield browser
        for context in browser.contexts:
            context.close()
    finally:
        asyncio._set_running_loop(None)


def _watched(new_context, violations, **device):
    def heard(message):
        if "Content Security Policy" in message.text.replace("-", " "):
            violations.append(message.text)

    context = new_context(**device)
    context.on("console", heard)
    return context


@pytest.fixture(scope="session")
def blank_data(tmp_path_factory):
    """Copying a new data folder is quicker than making its tables again."""
    server = Server(tmp_path_factory.mktemp("blank"))
    server.run("manage", "help")
    return server.data


@pytest.fixture
def server(browser, blank_data, tmp_path):
    server = Server(tmp_path)
    shutil.copytree(blank_data, server.data)
    with server:
        yield server
    assert "Traceback" not in server.log
