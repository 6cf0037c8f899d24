"""The cards that go with a decision which a house is making anyway: a bid, a march or a mustering."""

from typing import Any

from moothall.engine import ASK, Event, Field, Question, Words, by_default
from moothall.engine.forms import Form, Json, OneOf
from moothall.engine.questions import Amended
from moothall.games.thrones.bidding import BIDDERS, BIDS, BIDS_SEALED, RANKING, bid
from moothall.games.thrones.influence import TRACK_ORDER, move_on_track, tracks_of
from moothall.games.thrones.levies import Levy
from moothall.games.thrones.modules.whispers_of_war.cards import (
    MARCH,
    MUSTER,
    THRONE_BID,
    WATCH_BID,
    Card,
    Fields,
    card,
    one,
)
from moothall.games.thrones.modules.whispers_of_war.module import Marched, Play, module, rule
from moothall.games.thrones.modules.whispers_of_war.piles import draw
from moothall.games.thrones.modules.whispers_of_war.playing import (
    Occasion,
    Plays,
    is_asked,
    next_play,
    played_at,
    put_away,
    stands,
    submit,
)
from moothall.games.thrones.muster import MUSTERED, MUSTERING, MUSTERING_POINTS, mustering_points
from moothall.games.thrones.pieces import IRON_THRONE
from moothall.games.thrones.pieces import MARCH as MARCH_ORDER
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import AFTER_MARCH, MARCH_TURN_ENDED, MARCHING, march
from moothall.games.thrones.steps.marching import MARCH_REACH, March, Pledges
from moothall.games.thrones.transport import defended
from moothall.games.thrones.wildlings import WATCH

raven = card("nights-watch-raven")
crown = card("iron-throne-crown")
scouts = card("scout-party")
supplies = card("march-supplies")
feast = card("castle-feast")

RIDER = "whispers"
BIDDING = {WATCH: WATCH_BID, IRON_THRONE: THRONE_BID}


def rider(game: Thrones, house: str, window: str) -> Field | None:
    def replace(plays: list[Play]) -> None:
        """A march may be declared more than once."""
        module.state(game).submitted.pop(house, None)
        submit(game, house, plays)

    return (
        Field(RIDER, Plays(game, house, window, "Play with it"), replace)
        if is_asked(game, house, window)
        else None
    )


@module.adds_field(bid)
def with_a_bid(game: Thrones, house: str, stake: str) -> Field | None:
    window = BIDDING.get(stake)
    return rider(game, house, window) if window and not module.state(game).crowned else None


@module.adds_field(march)
def with_a_march(game: Thrones, house: str, pledges: Pledges) -> Field | None:
    return rider(game, house, MARCH)


@module.question(
    "Does {house} play a Whispers card with this mustering?", rule(21), "mustering", private=True
)
def before_mustering(game: Thrones, house: str) -> Form[list[Play]]:
    return Plays(game, house, MUSTER)


def as_if_it_had_no_rider(game: Thrones, question: Question[Any], _: Json) -> Json:
    form = question.form
    return (
        form.fields["answer"].only()
        if isinstance(form, Amended) and isinstance(form.fields["answer"], Form)
        else ASK
    )


module.instruction(
    "no-riders",
    "Don't ask me just for a Whispers card that goes with a bid or a mustering",
    {bid: as_if_it_had_no_rider, before_mustering: by_default},
    waives=(RIDER,),
    note="A bid that you make by hand still offers them.",
    rule=rule(21),
    usual=True,
)


@crown.needs
def can_take_first_place(game: Thrones, house: str) -> bool:
    wished = sorted(game.state.tracks[IRON_THRONE], key=lambda other: other != house)
    return IRON_THRONE in tracks_of(game, house) and TRACK_ORDER.apply(game, wished, IRON_THRONE)[0] == house


@module.event(rule=crown.rule)
class BidsReturned(Event, frozen=True):
    def sentence(self, words: Words) -> str:
        track = words.name(IRON_THRONE)
        return f"The bids for the {track} track are returned unseen, and the others bid again."


@module.changes(BIDS_SEALED)
def cards_among_the_bids(game: Thrones, bids: dict[str, int], stake: str) -> None:
    state = module.state(game)
    if stake == IRON_THRONE:
        for shown in played_at(game, Occasion(THRONE_BID), list(bids), lambda house, its: True):
            state.crowned = shown.house
            move_on_track(game, shown.house, IRON_THRONE, 0)
            game.announce(BidsReturned())
            bids.clear()
    for house in list(bids) if stake == WATCH else ():
        # Somebody has to face the wildlings.
        if flown := next_play(
            game, house, Occasion(WATCH_BID), lambda its: len(bids) + len(state.bid_nothing) > 1
        ):
            del bids[house]
            if stands(game, flown):
                put_away(game, flown)
            else:
                state.bid_nothing.append(house)


@module.changes(BIDS, "limit")
def a_cancelled_raven_bids_nothing(game: Thrones, bids: dict[str, int], stake: str) -> dict[str, int]:
    state = module.state(game)
    houses, state.bid_nothing = state.bid_nothing, []
    return bids | dict.fromkeys(houses, 0)


@module.changes(BIDDERS)
def the_crowned_does_not_bid(game: Thrones, houses: list[str], stake: str) -> list[str]:
    return [house for house in houses if house != module.state(game).crowned]


@module.at(RANKING, priority=10)
def the_crowned_comes_first(game: Thrones, track: str, bids: dict[str, int]) -> None:
    state = module.state(game)
    if state.crowned:
        bids[state.crowned] = max(bids.values()) + 1
    state.crowned = None


# After any rule that might cancel the march, or buy off a neutral force.
@module.at(MARCHING, priority=300)
def note_what_it_finds(game: Thrones, house: str, chosen: March) -> None:
    # Other moves count as marches, but have no March order behind them.
    if chosen.origin not in game.orders_of(house, MARCH_ORDER):
        return
    entered, neutral = chosen.by_destination, game.state.neutral_forces
    module.state(game).marched = Marched(
        game.state.orders[chosen.origin],
        attacks=any(defended(game, area, house) for area in entered),
        neutral=next((area for area in entered if area in neutral), None),
        scouts=any(
            area in game.board.lands and not game.controller(area) and area not in neutral for area in entered
        ),
    )


@module.event("{house} carries its March order into {area}.", supplies.rule)
class OrderCarried(Event, frozen=True):
    house: str
    area: str


@module.question("March Supplies: into which area does {house} carry its order?", supplies.rule, "marching")
def carry_into(game: Thrones, house: str, areas: list[str]) -> Form[str]:
    return OneOf(areas, "area", "Carry it into")


@module.at(AFTER_MARCH)
async def cards_with_the_march(game: Thrones, house: str, chosen: March) -> None:
    state = module.state(game)
    if (found := state.marched) is None:
        return
    camps = [
        area for area in chosen.by_destination if area in game.board.lands and area not in game.state.orders
    ]
    camps = [area for area in camps if game.occupant(area) == house]

    def fits(house: str, its: Card) -> bool:
        return found.scouts if its is scouts else bool(camps) and not found.attacks

    for shown in played_at(game, Occasion(MARCH), [house], fits):
        if shown.play.card == scouts.id:
            await draw(game, house, 2, keep_all=False)
        else:
            area = await carry_into(game, house, camps)
            game.state.orders[area], state.supplied[area] = found.order, house
            game.announce(OrderCarried(house, area))


@module.on(MARCH_TURN_ENDED)
def close_the_march(game: Thrones, house: str) -> None:
    state, orders = module.state(game), game.state.orders
    state.marched = None
    state.submitted.pop(house, None)
    state.supplied = {
        a: owner for a, owner in state.supplied.items() if a in orders and orders[a].house == owner
    }


@module.changes(MARCH_REACH, "limit")
def a_carried_order_cannot_attack(
    game: Thrones, reach: dict[str, list[str]], house: str, origin: str
) -> dict[str, list[str]] | None:
    if module.state(game).supplied.get(origin) != house:
        return None
    return {
        kind: [area for area in areas if not defended(game, area, house)] for kind, areas in reach.items()
    }


@feast.offers
def a_castle_that_is_mustering(game: Thrones, house: str) -> Fields | None:
    return one("area", module.state(game).mustering, "Feast in")


@feast.is_set
def any_castle(game: Thrones, house: str) -> Fields:
    return {
        "area": OneOf([None, *mustering_points(game, house)], "area", "Feast in", "The first that musters")
    }


@feast.reads
def that_castle(game: Thrones, house: str, setting: Json) -> Json:
    return {"area": setting["area"] or module.state(game).mustering[0]}


@module.at(MUSTERING)
async def feast_window(game: Thrones, house: str, castles: tuple[str, ...]) -> None:
    state = module.state(game)
    sites = [area for area in mustering_points(game, house) if area in castles and area in game.board.castles]
    if sites and is_asked(game, house, MUSTER):
        state.mustering = sites
        submit(game, house, await before_mustering(game, house))
        for shown in played_at(game, Occasion(MUSTER), [house], lambda house, its: True):
            state.feast = shown.play.area
        state.mustering = []


@module.changes(MUSTERING_POINTS)
def one_more_point(game: Thrones, points: dict[str, int], house: str) -> dict[str, int] | None:
    area = module.state(game).feast
    return points | {area: points[area] + 1} if area and area in points else None


@module.at(MUSTERED, priority=10)
def the_feast_is_over(game: Thrones, house: str, levies: list[Levy]) -> None:
    module.state(game).feast = None
