"""The Lord Commander of the Kingsguard's sword or fortification."""

from moothall.engine import FACES, Event, RuleSet, Term
from moothall.engine.forms import Form, OneOf
from moothall.engine.scene import Face
from moothall.games.thrones.combat.casualties import spared
from moothall.games.thrones.combat.fight import BEFORE_BLADE, tie_winner
from moothall.games.thrones.combat.strength import FORTIFICATIONS, SWORDS, lead
from moothall.games.thrones.modules.small_council.module import KINGSGUARD, may_use, module, side_of, use
from moothall.games.thrones.pieces import THRONE
from moothall.games.thrones.play import Thrones

SWORD, FORTIFICATION = "sword", "fortification"
ICON = "icon"


def icon_face(rules: RuleSet, icon: str) -> Face:
    return Face(f"icon:{icon}", f"A {icon}", art=icon)


module.register(FACES, {"icon": icon_face})


@module.event("{house} calls on the Kingsguard for a {icon:raw}.", "small-council.29")
class IconAdded(Event, frozen=True):
    house: str
    icon: str


@module.question(
    "Which icon, if any, does the Kingsguard add for {house}? It can do so once a round.",
    "small-council.29",
    "weighing a title",
)
def add_an_icon(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([None, SWORD, FORTIFICATION], "icon", "Add", "Neither")


@module.at(BEFORE_BLADE, priority=-10)
async def call_the_kingsguard(game: Thrones) -> None:
    side = side_of(game, KINGSGUARD)
    if not side or not may_use(game, side.house, KINGSGUARD, ICON):
        return
    if game.opponent(side).house != game.holder(THRONE) and (icon := await add_an_icon(game, side.house)):
        use(game, ICON)
        side.boosts.append(Term(1, KINGSGUARD, part=f"{icon}s"))
        game.announce(IconAdded(side.house, icon))


def telling_icon(game: Thrones, house: str) -> str | None:
    """The icon that would kill or save a unit, as the combat stands."""
    own = game.combat.side_of(house)
    other, ahead = game.opponent(own), lead(game, own)
    winner, loser = (own, other) if ahead > 0 or (ahead == 0 and tie_winner(game) is own) else (other, own)
    blows = SWORDS.total(game, winner).value - FORTIFICATIONS.total(game, loser).value
    exposed = 0 if spared(game, loser) else len(game.standing(loser.house, loser.area))
    if winner is own:
        return SWORD if 0 <= blows < exposed else None
    return FORTIFICATION if 0 < blows <= exposed else None
