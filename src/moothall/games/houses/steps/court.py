"""The Royal Court up to its ballot: degradations, the Houses' actions, and the agenda."""

from moothall.engine import Event
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.prestige import gain
from moothall.games.houses.state import Motion, Orders
from moothall.games.houses.steps.ranks import degrade
from moothall.games.houses.tables import CONTEST, DENOUNCE, STRENGTHEN_TIES
from moothall.games.houses.titles import bestow, lapse_titles

TIES_GAIN = 5

in_session = base.rule("court", when=lambda game: game.state.court_called)


@base.event("The Royal Court", rule="H.court.4", weight="heading")
class CourtOpened(Event, frozen=True):
    pass


@base.event("No House brings any business.", rule="H.court.3", weight="minor")
class NoBusiness(Event, frozen=True):
    pass


@base.event("{house} denounces {other}.", rule="H.court.6")
class Denounces(Event, frozen=True):
    house: str
    other: str


@base.event("{house} lays claim to be {title}.", rule="H.court.3")
class Claims(Event, frozen=True):
    house: str
    title: str


@base.event("{house} asks leave to strengthen its ties.", rule="H.court.5")
class SeeksTies(Event, frozen=True):
    house: str


@base.event("The action of {house} is void: {why:raw}.", rule="H.court.8")
class ActionVoid(Event, frozen=True):
    house: str
    why: str


@base.event("{house} strengthens its ties and gains {gain} Prestige.", rule="H.court.5")
class TiesStrengthened(Event, frozen=True):
    house: str
    gain: int


def strengthen_ties(game: Houses, house: str) -> None:
    game.announce(TiesStrengthened(house, gain(game, house, TIES_GAIN)))


@in_session.step(
    "Royal Court", gist="If one was called, Houses short of land lose rank, and motions go to the vote."
)
def open_court(game: Houses) -> None:
    game.announce(CourtOpened())
    degrade(game)
    lapse_titles(game)
    if not any(orders.court for orders in game.orders.values()):
        game.announce(NoBusiness())
    movers = _hear_actions(game)
    ties = [house for house in game.living if (STRENGTHEN_TIES, house) in movers]
    if not game.table.vote_on_ties:
        for house in ties:
            strengthen_ties(game, house)
        ties = []
    for title in game.realm.titles:
        if title not in game.state.titles and len(movers.get((CONTEST, title), ())) == 1:
            bestow(game, title, movers.pop((CONTEST, title))[0])
    agenda = [
        *((DENOUNCE, house) for house in game.living),
        *((CONTEST, title) for title in game.realm.titles),
        *((STRENGTHEN_TIES, house) for house in ties),
    ]
    game.state.motions = [Motion(*item, tuple(movers[item])) for item in agenda if item in movers]


def _hear_actions(game: Houses) -> dict[tuple[str, str], list[str]]:
    """The Houses behind each valid action, by the action and its subject."""
    movers: dict[tuple[str, str], list[str]] = {}
    for house, orders in game.orders.items():
        if orders.court is None:
            continue
        if orders.denounce:
            game.announce(Denounces(house, orders.denounce))
        elif orders.contest:
            game.announce(Claims(house, orders.contest))
        elif game.table.vote_on_ties:
            game.announce(SeeksTies(house))
        if why := _why_void(game, house, orders):
            game.announce(ActionVoid(house, why))
        else:
            movers.setdefault((orders.court, orders.denounce or orders.contest or house), []).append(house)
    return movers


def _why_void(game: Houses, house: str, orders: Orders) -> str | None:
    houses = game.state.houses
    if houses[house].eliminated:
        return "it has been eliminated"
    if orders.denounce and houses[orders.denounce].eliminated:
        return "its target has been eliminated"
    if orders.contest and game.state.titles.get(orders.contest) == house:
        return "it holds that title already"
    if orders.contest and not game.qualifies(house, game.realm.titles[orders.contest]):
        return "it lacks the land for that title"
    return None
