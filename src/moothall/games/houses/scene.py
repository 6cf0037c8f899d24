"""The map and everything beside it, as one viewer sees them."""

from collections.abc import Iterator

from msgspec import structs

from moothall.atlas import Chart
from moothall.atlas.cover import Cover
from moothall.atlas.heraldry import BANNERS, factions
from moothall.atlas.hooks import ART, CHART, COVER
from moothall.engine import SCENE
from moothall.engine.play import FOUNDED
from moothall.engine.scene import Cards, Face, Faction, Ground, Note, Piece, Place, Row, Scene, Standings
from moothall.games.houses import faces
from moothall.games.houses.base import base
from moothall.games.houses.map.artwork import art
from moothall.games.houses.orders.offers import is_matched, offered_to, pact_in_words, standing_offers
from moothall.games.houses.orders.wording import chances
from moothall.games.houses.play import Houses, other_of
from moothall.games.houses.steps.ballot import votes_of, wording
from moothall.games.houses.steps.founding import STYLE
from moothall.games.houses.steps.opening import income
from moothall.games.houses.steps.victory import WINNING_PRESTIGE, standing
from moothall.games.houses.strength import strength
from moothall.games.houses.tables import ASPECTS, CONTEST, RESOURCES, TRAITS


@base.changes(CHART, "base")
def drawn_realm(game: Houses, _: Chart | None) -> Chart:
    from moothall.games.houses.map.chart import chart  # Most processes never draw, and shapely loads slowly.

    return chart(game.realm)


@base.changes(ART, "base")
def houses_art(game: Houses, _: dict[str, str]) -> dict[str, str]:
    return art()


@base.changes(COVER, "base")
def crown_and_aspects(game: Houses, _: Cover) -> Cover:
    drawn = art()
    emblems = [drawn[f"emblem-{aspect}"] for aspect in ASPECTS]
    return Cover(
        "#5b3779", [drawn["margrave"], *emblems[:2], drawn["prince"], *emblems[2:], drawn["landgrave"]]
    )


@base.changes(FOUNDED, "base")
def founded(game: Houses, found: list[Faction]) -> list[Faction]:
    for name, house in game.state.houses.items():
        found += factions(house.seat, name, name.removeprefix(STYLE), house.colour)
    return found


@base.on(SCENE)
def board(game: Houses, scene: Scene, seats: tuple[str, ...]) -> None:
    state, limit = game.state, game.table.turn_limit
    scene.heading = f"Turn {state.turn}" + f" of {limit}" * (limit > 0) if state.turn else "The founding"
    for land in game.realm.territories.values():
        icons = [land.title] if land.title else []
        icons.append("unrest" if land.id == state.unrest else land.resource)
        holder = state.holders.get(land.id)
        scene.ground[land.id] = Ground(holder and game.seat_of(holder), icons=icons)
        if holder:
            # It shares a spot with the token of an attack, so that the two stand side by side.
            scene.pieces.append(Piece(land.id, BANNERS[game.seat_of(holder)].art, holder, holder, "order"))


@base.on(SCENE, priority=1)
def fallen(game: Houses, scene: Scene, seats: tuple[str, ...]) -> None:
    for name, house in game.state.houses.items():
        if house.eliminated and house.seat in seats:
            text = f"{name} has lost its last Territory, and is out of the game."
            scene.panels.append(Note(text, id=f"fallen-{house.seat}", title="Fallen", place="now"))


@base.on(SCENE, priority=1)
def business(game: Houses, scene: Scene, seats: tuple[str, ...]) -> None:
    """What bears on the decision in hand."""
    state = game.state
    if state.motions:
        scene.panels.append(Cards(id="agenda", title="Before the Court", place="now", cards=_agenda(game)))
    for seat in seats if state.taking_orders else ():
        if not (house := game.house_at(seat)):
            continue
        if offers := list(_offers(game, house)):
            scene.panels.append(Cards(id=f"offers-{seat}", title="Offers", place="now", cards=offers))
        cards = [_prospect(game, house, target) for target in game.realm.around(game.lands_of(house))]
        title = f"Chances for {house}, before bids and pledges"
        scene.panels.append(Cards(id=f"chances-{seat}", title=title, place="now", cards=cards))


def _agenda(game: Houses) -> list[Face]:
    words, cards = game.rules.words, []
    for motion in game.state.motions:
        text = words.say("Moved by {movers}.", {"movers": motion.movers})
        if motion.action == CONTEST:
            text += f" Held by {game.state.titles.get(motion.subject, 'nobody')}."
        cards.append(Face(f"motion:{motion.id}", wording(motion, words), text, owner=motion.movers[0]))
    return cards


def _offers(game: Houses, house: str) -> Iterator[Face]:
    for offer in offered_to(game, house):
        if not is_matched(game, offer):
            text = f"Offers you {pact_in_words(offer.ends)}."
            yield Face(f"house:{offer.house}", offer.house, text, "shield", owner=offer.house)
    for offer in standing_offers(game, house):
        text = "You have both agreed to" if is_matched(game, offer) else "You have offered"
        yield Face(
            f"house:{offer.to}", offer.to, f"{text} {pact_in_words(offer.ends)}.", "shield", owner=offer.to
        )


def _prospect(game: Houses, house: str, target: str) -> Face:
    land = game.realm.territories[target]
    title = f"{land.name} · {RESOURCES[land.resource].name}"
    holder = game.state.holders.get(target)
    return Face(f"area:{target}", title, chances(game, house, target), land.resource, owner=holder)


@base.on(SCENE, priority=2)
def standings(game: Houses, scene: Scene, seats: tuple[str, ...]) -> None:
    state, name = game.state, game.rules.words.name
    ranked = sorted(game.living, key=lambda house: standing(game, house), reverse=True)
    places, rolls = [], []
    for house in ranked:
        its = state.houses[house]
        places.append(Row(its.seat, [name(its.rank), str(len(game.lands_of(house))), str(its.prestige)]))
        rolls.append(
            Row(
                its.seat, [str(strength(game, house, aspect).roll()).replace("d6", "d") for aspect in ASPECTS]
            )
        )
    goal = f"A Duke with {game.realm.majority} Territories and {WINNING_PRESTIGE} Prestige wins."
    if state.court_called and state.taking_orders:
        goal += " The Royal Court sits this Turn."
    if state.unrest:
        goal += f" {name(state.unrest)} is in Unrest."
    if ranked:
        scene.panels += [
            Standings(id="houses", title="Houses", columns=["Rank", "Land", "Prestige"], rows=places),
            Standings(
                id="rolls", title="Dice and bonuses", columns=["Mil.", "Eco.", "Dip.", "Esp."], rows=rolls
            ),
        ]
    scene.panels.append(Note(id="goal", title="The realm", text=goal))
    sheets = [_sheet(game, house) for house in ranked]
    titles = [_title(game, title) for title in game.realm.titles]
    place: Place = "status" if state.court_called else "reference"
    scene.panels.append(Cards(id="titles", title="Special Ranks", place=place, cards=titles))
    scene.panels += [Cards(id="sheets", title="House sheets", cards=sheets)] if sheets else []


@base.on(SCENE, priority=3)
def reference(game: Houses, scene: Scene, seats: tuple[str, ...]) -> None:
    traits = [faces.trait(game.rules, trait) for trait in TRAITS]
    key = [faces.resource(game.rules, resource) for resource in RESOURCES]
    scene.panels += [
        Cards(id="traits", title="Traits", place="reference", cards=traits),
        Cards(id="resources", title="Resources on the map", place="reference", cards=key),
    ]


def _sheet(game: Houses, house: str) -> Face:
    say, its = game.rules.words.name, game.state.houses[house]
    lines = [f"{say(its.trait)}. Income {income(game, house)}, votes {votes_of(game, house)}."]
    if titles := game.titles_of(house):
        lines.append(f"{say([title.id for title in titles])}.")
    if spouses := game.spouses_of(house):
        lines.append(f"Married to {say([other.removeprefix(STYLE) for other in spouses])}.")
    partners: dict[int, list[str]] = {}
    for peace in game.state.peaces:
        if house in peace.houses:
            partners.setdefault(peace.ends, []).append(other_of(peace.houses, house).removeprefix(STYLE))
    lines += [f"At peace with {say(partners[ends])} until Turn {ends}." for ends in sorted(partners)]
    return Face(f"house:{house}", house, " ".join(lines), f"arms-{its.seat}", owner=house)


def _title(game: Houses, title: str) -> Face:
    face, holder = faces.title(game.rules, title), game.state.titles.get(title)
    return structs.replace(face, text=f"{face.text}. {holder or 'Vacant'}.", owner=holder)
