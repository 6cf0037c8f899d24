import gc
import os
import sys

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Modules and tests never become garbage, so the collector is spared looking through them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


@pytest.fixture(scope="session")
def with_auction(tmp_path_factory):
    """An environment in which the auction is installed, as any stranger's game would be."""
    package = tmp_path_factory.mktemp("installed") / "auction-1.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: auction\nVersion: 1\n")
    (package / "entry_points.txt").write_text("[moothall.games]\nauction = tests.web.auction:AUCTION\n")
    return {"PYTHONPATH": os.pathsep.join([str(package.parent), *sys.path])}
