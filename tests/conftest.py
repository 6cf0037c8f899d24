import gc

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
