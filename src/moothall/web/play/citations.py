"""Which rules a table's rulebook holds, so that no link is offered to one that it lacks."""

import re
from functools import cache
from pathlib import Path

from moothall.engine import RuleSet
from moothall.web.play.rulebook import RULE_ID

_ROW = re.compile(rf"^ *\|? *({RULE_ID.pattern}) *\|", re.MULTILINE)


def can_be_read(rule: str, rules: RuleSet) -> bool:
    return any(rule in _rows(book) for book in rules.rulebooks)


@cache
def _rows(book: Path) -> frozenset[str]:
    return frozenset(_ROW.findall(book.read_text(encoding="utf-8")))
