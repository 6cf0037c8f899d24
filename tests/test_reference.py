"""The pages of the docs that are generated from the code."""

import importlib
import re
import sys

from moothall.engine import offer, set_up
from moothall.engine.hooks import Hook
from tools.reference import ROOT, pages


def test_the_generated_pages_are_current():
    stale = [path.name for path, text in pages().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, "Run `.venv/bin/python -m tools.reference` and commit what it writes in docs/."


def test_every_name_in_the_hook_reference_imports_and_no_hook_in_use_is_missing():
    listed = []
    for section in pages()[ROOT / "docs" / "hooks.md"].split("\n## ")[1:]:
        package = re.search(r"`(.+?)`", section)[1]
        for name, place in re.findall(r"^[ |*-]+`(\w+)`\**(?: \||, from) `([\w.]+)`", section, re.MULTILINE):
            listed.append(getattr(importlib.import_module(f"{package}.{place}"), name))
    used = {
        hook for name in offer("thrones").modules.found for hook in set_up("thrones", modules=[name]).hooks
    }
    constants = {
        id(value)
        for name, module in list(sys.modules.items())
        if name.startswith("moothall.") and ".expansions" not in name
        for key, value in vars(module).items()
        if key.isupper() and isinstance(value, Hook)
    }
    assert [hook.name for hook in used if id(hook) in constants and hook not in listed] == []
