import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web.server import Server


@pytest.fixture
def browser():
    """One for each test, because Django refuses to work while Playwright's event loop is open."""
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("There is no chromium on the PATH.")
    with sync_playwright() as playwright:
        # With no graphics card, emulating one costs more than drawing in software.
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield browser
        browser.close()


@pytest.fixture
def server(browser, tmp_path):
    with Server(tmp_path) as server:
        yield server
    assert "Traceback" not in server.log
