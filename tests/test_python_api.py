"""The page that documents the library."""

import doctest

from tools.reference import ROOT

PAGE = ROOT / "docs" / "python.md"


def test_its_examples_run():
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
