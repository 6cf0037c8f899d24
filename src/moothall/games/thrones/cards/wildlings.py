"""The wildling deck."""

from functools import partial
from typing import Any

from moothall.engine import NAMES
from moothall.engine.forms import Depends, Form, Group, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.bidding import return_bid
from moothall.games.thrones.hands import discard, printed_strength, strongest_first, take_back
from moothall.games.thrones.influence import arbiter, move_on_track, move_to_last, tracks_of
from moothall.games.thrones.muster import mustering_points, raise_units
from moothall.games.thrones.pieces import FIEFDOMS, KINGS_COURT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.supply import promotable, reconcile, set_supply
from moothall.games.thrones.units import (
    Placed,
    all_units,
    destroy,
    open_to_cards,
    replace_units,
    replaceable,
    some_units,
    stock,
)
from moothall.games.thrones.wildlings import WILDLING_CARDS, WildlingCard, wildling_attack

PREEMPTIVE_RAID, CROW_KILLERS, MASSING = "preemptive-raid", "crow-killers", "massing-on-the-milkwater"
MAMMOTH_RIDERS, HORDE, SKINCHANGER = "mammoth-riders", "the-horde-descends", "skinchanger-scout"
SECOND_ATTACK = 6


@base.question("{card}: {house} must destroy {count} of these units.", "T.wildlings.8", "choosing its losses")
def destroy_units(game: Thrones, house: str, card: str, count: int, kind: str | None) -> Form[list[Placed]]:
    return some_units(open_to_cards(game, all_units(game, house, kind)), count)


async def lose_units(game: Thrones, house: str, card: str, count: int, kind: str | None = None) -> None:
    if count := min(count, len(open_to_cards(game, all_units(game, house, kind)))):
        await destroy(game, await destroy_units(game, house, card, count, kind), card)


def second_attack(game: Thrones, house: str) -> None:
    game.next(wildling_attack(SECOND_ATTACK, house))


@base.question("Preemptive Raid: which penalty does {house} take?", "T.wildlings.10")
def preemptive_penalty(game: Thrones, house: str) -> Form[str]:
    return OneOf(["lose-influence", "destroy-units"])


@base.question("Preemptive Raid: on which track does {victim} drop two places?", "T.wildlings.11")
def preemptive_track(game: Thrones, house: str, victim: str, tracks: list[str]) -> Form[str]:
    return OneOf(tracks, "track")


async def units_or_influence(game: Thrones, house: str) -> None:
    if await preemptive_penalty(game, house) == "destroy-units":
        await lose_units(game, house, PREEMPTIVE_RAID, 2)
        return
    places = {track: game.state.tracks[track].index(house) for track in tracks_of(game, house)}
    if not places:
        return
    best = [track for track, place in places.items() if place == min(places.values())]
    track = await preemptive_track(game, arbiter(game), house, best) if len(best) > 1 else best[0]
    move_on_track(game, house, track, places[track] + 2)


@base.question("Crow Killers: {house} may turn up to {most} footmen into knights.", "T.wildlings.12")
def upgrade_units(game: Thrones, house: str, most: int) -> Form[list[Placed]]:
    return some_units(promotable(game, house, all_units(game, house)), 0, most)


async def knight_footmen(game: Thrones, house: str) -> None:
    most = min(2, stock(game, house).get("knight", 0))
    replace_units(game, await upgrade_units(game, house, most), "knight", CROW_KILLERS)
    await reconcile(game, house)


@base.question("Crow Killers: {house} must turn {count} of its knights into footmen.", "T.wildlings.12")
def downgrade_units(game: Thrones, house: str, count: int) -> Form[list[Placed]]:
    return some_units(replaceable(game, all_units(game, house, "knight")), count)


async def unhorse(game: Thrones, house: str, most: int | None) -> None:
    knights = len(replaceable(game, all_units(game, house, "knight"))[:most])
    footmen = min(knights, stock(game, house).get("footman", 0))
    await lose_units(game, house, CROW_KILLERS, knights - footmen, "knight")
    if footmen:
        replace_units(game, await downgrade_units(game, house, footmen), "footman", CROW_KILLERS)


async def shift_supply(game: Thrones, house: str, by: int) -> None:
    await set_supply(game, house, game.state.houses[house].supply + by)


def whole_hand_returns(game: Thrones, house: str) -> None:
    take_back(game, house, game.state.houses[house].discards, MASSING)


def discard_strongest(game: Thrones, house: str) -> None:
    strengths = {card: printed_strength(game, card) for card in game.state.houses[house].hand}
    if len(set(strengths.values())) > 1:
        discard(game, house, [card for card, n in strengths.items() if n == max(strengths.values())], MASSING)


@base.question("Massing on the Milkwater: which card does {house} discard?", "T.wildlings.14")
def massing_discard(game: Thrones, house: str) -> Form[str]:
    return OneOf(strongest_first(game, game.state.houses[house].hand)[::-1], "card")


async def discard_one(game: Thrones, house: str) -> None:
    if len(game.state.houses[house].hand) > 1:
        discard(game, house, [await massing_discard(game, house)], MASSING)


@base.question("A King Beyond the Wall: on which track does {house} go {where:raw}?", "T.wildlings.15")
def king_track(game: Thrones, house: str, where: str, tracks: list[str]) -> Form[str]:
    return OneOf(tracks, "track")


async def first_on_one_track(game: Thrones, house: str) -> None:
    if tracks := tracks_of(game, house):
        move_on_track(game, house, await king_track(game, house, "first", tracks), 0)


def last_on_every_track(game: Thrones, house: str) -> None:
    for track in game.state.tracks:
        move_to_last(game, house, track)


async def last_on_one_track(game: Thrones, house: str) -> None:
    if tracks := [track for track in (FIEFDOMS, KINGS_COURT) if track in tracks_of(game, house)]:
        move_to_last(game, house, await king_track(game, house, "last", tracks))


@base.question("Mammoth Riders: which discarded card, if any, does {house} take back?", "T.wildlings.16")
def mammoth_card(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([*strongest_first(game, game.state.houses[house].discards), None], "card")


async def recover_a_card(game: Thrones, house: str) -> None:
    if card := await mammoth_card(game, house):
        take_back(game, house, [card], MAMMOTH_RIDERS)


@base.question("The Horde Descends: in which castle area, if any, does {house} muster?", "T.wildlings.17")
def horde_castle(game: Thrones, house: str) -> Form[str | None]:
    return OneOf([*mustering_points(game, house), None], "area", "Muster in")


async def muster_once(game: Thrones, house: str) -> None:
    if castle := await horde_castle(game, house):
        await raise_units(game, house, (castle,))


def _guard(game: Thrones, house: str, area: str) -> list[Placed]:
    return open_to_cards(game, (Placed(area, unit) for unit in game.units_of(house, area)))


@base.question("The Horde Descends: {house} must destroy 2 units in one castle area.", "T.wildlings.17")
def horde_losses(game: Thrones, house: str, castles: list[str]) -> Form[dict[str, Any]]:
    cases = {area: some_units(_guard(game, house, area), 2) for area in castles}
    return Group({"area": OneOf(castles, "area", "Castle area"), "units": Depends("area", cases)})


async def lose_a_castle_guard(game: Thrones, house: str) -> None:
    if castles := [area for area in game.board.castles if len(_guard(game, house, area)) >= 2]:
        await destroy(game, (await horde_losses(game, house, castles))["units"], HORDE)
    else:
        await lose_units(game, house, HORDE, 2)


def forfeit_power(game: Thrones, house: str, most: int | None) -> None:
    lose_power(game, house, game.power(house) if most is None else most, SKINCHANGER)


CARDS = {
    "silence-at-the-wall": WildlingCard("Silence at the Wall", "T.wildlings.9", "Nothing happens to anyone."),
    PREEMPTIVE_RAID: WildlingCard(
        "Preemptive Raid",
        "T.wildlings.10",
        "Highest: sits out a second attack of strength 6. "
        "Lowest: destroys 2 units, or drops 2 places on its best track. Others: nothing.",
        highest=second_attack,
        lowest=units_or_influence,
        for_the_table=True,
    ),
    CROW_KILLERS: WildlingCard(
        "Crow Killers",
        "T.wildlings.12",
        "Highest: up to 2 footmen become knights. "
        "Lowest: all its knights become footmen. Others: 2 knights become footmen.",
        highest=knight_footmen,
        lowest=partial(unhorse, most=None),
        others=partial(unhorse, most=2),
    ),
    "rattleshirts-raiders": WildlingCard(
        "Rattleshirt's Raiders",
        "T.wildlings.13",
        "Highest: supply +1. Lowest: supply −2. Others: supply −1.",
        highest=partial(shift_supply, by=1),
        lowest=partial(shift_supply, by=-2),
        others=partial(shift_supply, by=-1),
    ),
    MASSING: WildlingCard(
        "Massing on the Milkwater",
        "T.wildlings.14",
        "Highest: takes back all its discards. Lowest: discards its strongest cards. Others: discard 1 card.",
        highest=whole_hand_returns,
        lowest=discard_strongest,
        others=discard_one,
    ),
    "a-king-beyond-the-wall": WildlingCard(
        "A King Beyond the Wall",
        "T.wildlings.15",
        "Highest: first on a track of its choice. "
        "Lowest: last on every track. Others: last on Fiefdoms or King's Court.",
        highest=first_on_one_track,
        lowest=last_on_every_track,
        others=last_on_one_track,
    ),
    MAMMOTH_RIDERS: WildlingCard(
        "Mammoth Riders",
        "T.wildlings.16",
        "Highest: takes back 1 discard. Lowest: destroys 3 units. Others: destroy 2 units.",
        highest=recover_a_card,
        lowest=partial(lose_units, card=MAMMOTH_RIDERS, count=3),
        others=partial(lose_units, card=MAMMOTH_RIDERS, count=2),
    ),
    HORDE: WildlingCard(
        "The Horde Descends",
        "T.wildlings.17",
        "Highest: musters in one castle area. "
        "Lowest: destroys 2 units in one castle area. Others: destroy 1 unit.",
        highest=muster_once,
        lowest=lose_a_castle_guard,
        others=partial(lose_units, card=HORDE, count=1),
    ),
    SKINCHANGER: WildlingCard(
        "Skinchanger Scout",
        "T.wildlings.18",
        "Highest: gets its bid back. Lowest: loses all its power. Others: lose 2 power.",
        highest=partial(return_bid, cause=SKINCHANGER),
        lowest=partial(forfeit_power, most=None),
        others=partial(forfeit_power, most=2),
    ),
}

base.register(WILDLING_CARDS, CARDS)
base.register(NAMES, {name: card.name for name, card in CARDS.items()})
base.register(
    NAMES, {"destroy-units": "destroy 2 units", "lose-influence": "drop 2 places on its best track"}
)
