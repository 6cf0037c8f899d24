"""How a game hands its map and its art to whatever draws them."""

from typing import Any

from moothall.atlas.cover import Cover, painted
from moothall.atlas.geometry import Chart
from moothall.atlas.heraldry import UNDYED, shield
from moothall.engine import Filter, RuleSet, View

CHART: Filter[Any, Chart | None, []] = Filter("chart", "The map as it is drawn.")
ART: Filter[Any, dict[str, str], []] = Filter("art", "The SVG markup for each art id.")
COVER: Filter[Any, Cover, []] = Filter("cover", "The picture that stands for the game.")


def chart_of(view: View) -> Chart | None:
    """None for a game that has no map."""
    return CHART.apply(view.game, None)


def art_of(rules: RuleSet) -> dict[str, str]:
    return ART.apply(rules.blank_game(), {})


def cover_of(rules: RuleSet) -> Cover:
    """A game that has none shows its seats' colours."""
    plain = Cover(UNDYED, [painted(shield(), seat) for seat in rules.seats[:7]])
    return COVER.apply(rules.blank_game(), plain)
