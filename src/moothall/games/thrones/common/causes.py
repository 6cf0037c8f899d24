"""Why something was gained or lost: the words that the log gives for it, and the rule that it links to."""

from collections.abc import Mapping

from moothall.engine import CAUSES, NAMES, Rule


def add_causes(rule: Rule, causes: Mapping[str, tuple[str, int | str]]) -> None:
    """Each with its words, and its rule: a whole id, or a number in the module's own rulebook."""
    for cause, (words, cited) in causes.items():
        rule.register(NAMES, {cause: words})
        rule.register(CAUSES, {cause: f"{rule.name}.{cited}" if isinstance(cited, int) else cited})
