"""The README and the docs, as the tests read them."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def blocks(page, *languages):
    return [text for language, text in _BLOCK.findall(PAGES[page]) if language in languages]


def block(page, holding):
    """The one example on the page that holds these words."""
    (found,) = (text for _, text in _BLOCK.findall(PAGES[page]) if holding in text)
    return found


def prose(page):
    return _BLOCK.sub("", PAGES[page])


def install(package, folder):
    """Into a folder for PYTHONPATH, so that the project's own environment stays as it is."""
    if not (uv := shutil.which("uv", path=os.pathsep.join([str(ROOT / ".tools/bin"), os.environ["PATH"]]))):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("There is no uv to install with.")
    command = [uv, "pip", "install", "--quiet", "--no-deps", "--python", sys.executable]
    subprocess.run([*command, "--target", folder, package], check=True)
