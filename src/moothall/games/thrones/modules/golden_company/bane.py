"""Bane of the Golden, the wildling card that takes the place of Silence at the Wall."""

from moothall.engine import CAUSES, NAMES, RuleSet
from moothall.engine.forms import Form, SomeOf
from moothall.games.thrones.common.forces.hired import kinds_in
from moothall.games.thrones.common.money.purses import gain_gold
from moothall.games.thrones.modules.golden_company.module import MATCHES, Options, module, price
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.units import Placed, all_units, destroy
from moothall.games.thrones.wildlings import WILDLING_CARDS, WildlingCard

# It keeps the place, and so the id, of the card that it replaces.
BANE, TITLE = "silence-at-the-wall", "Bane of the Golden"
AREAS_STRUCK = 2


def _serving(game: Thrones, house: str) -> list[Placed]:
    return [placed for placed in all_units(game, house) if placed.unit.kind in MATCHES]


@module.question(
    "Bane of the Golden: in which {count} of these areas does {house} lose the Company?",
    "golden-company.23",
    "choosing its losses",
)
def bane_areas(game: Thrones, house: str, tied: list[str], count: int) -> Form[list[str]]:
    return SomeOf(tied, count, count, "area", "Areas")


async def lose_them_all(game: Thrones, house: str) -> None:
    await destroy(game, _serving(game, house), BANE)


async def lose_the_dearest(game: Thrones, house: str) -> None:
    serving = _serving(game, house)
    worth = {area: price(game.rules, kinds_in(game, house, area)) for area, _ in serving}
    struck = list(worth)
    if len(worth) > AREAS_STRUCK:
        last = sorted(worth.values())[-AREAS_STRUCK]
        struck = [area for area in worth if worth[area] > last]
        tied = [area for area in worth if worth[area] == last]
        struck += await bane_areas(game, house, tied, AREAS_STRUCK - len(struck))
    await destroy(game, [placed for placed in serving if placed.area in struck], BANE)


def reward(game: Thrones, house: str) -> None:
    gain_gold(game, house, game.options(Options).bane_reward, BANE)


def card(rules: RuleSet) -> dict[str, WildlingCard]:
    text = (
        f"Highest: gains {rules.options[Options].bane_reward} gold. Lowest: loses all its Company units. "
        "Others: lose them in the 2 areas where they cost most."
    )
    return {BANE: WildlingCard(TITLE, "golden-company.22", text, reward, lose_them_all, lose_the_dearest)}


module.register(WILDLING_CARDS, card, replace=True)
module.register(NAMES, {BANE: TITLE}, replace=True)
module.register(CAUSES, {BANE: "golden-company.22"}, replace=True)
