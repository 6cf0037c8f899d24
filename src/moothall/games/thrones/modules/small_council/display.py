"""The titles, laws, counters and secrets of the council, as one viewer sees them."""

from collections.abc import Iterator

from msgspec import structs

from moothall.engine import SCENE
from moothall.engine.scene import Cards, Face, Note, Piece, Place, Rank, Scene, Track
from moothall.games.thrones.combat.playing import DRAWN_HAND
from moothall.games.thrones.interface import faces
from moothall.games.thrones.map.drawing import GOLD, STEEL, add_art, circle, lines, placed, shape, solid
from moothall.games.thrones.map.heraldry import DARK
from moothall.games.thrones.modules.small_council.laws import STATUTES, text_of
from moothall.games.thrones.modules.small_council.module import (
    CHAINS,
    COIN,
    HAND,
    KINGSGUARD,
    LAWS,
    MAESTER,
    PHASE,
    REGENT,
    SEATING,
    SHIPS,
    TITLES,
    WHISPERERS,
    Options,
    holder,
    module,
)
from moothall.games.thrones.play import Thrones

_BADGES = {
    HAND: solid("M30 96V66L12 46 22 38 32 50V14H42V44H45V6H55V44H58V12H68V46H71V24H80V70L72 96z", GOLD),
    LAWS: solid("M40 6 78 38 62 56 24 24zM44 42 52 49 16 92 6 84zM48 84H96V96H48z", GOLD),
    REGENT: solid("M16 78 6 24 30 46 50 12 70 46 94 24 84 78zM16 84H84V94H16z", GOLD),
    KINGSGUARD: solid("M14 14Q36 14 50 4 64 14 86 14V48Q86 82 50 98 14 82 14 48z", STEEL),
    SHIPS: lines(circle(10, 50, 16) + "M50 26V92M30 40H70M14 62Q18 90 50 92 82 90 86 62", GOLD, 11),
    MAESTER: lines(circle(17, 30, 30) + "M43 43 88 88M66 66 54 78M80 80 68 92", GOLD, 12),
    WHISPERERS: solid("M94 4Q88 60 34 72L14 98 6 92 26 66Q26 14 94 4z", GOLD),
    CHAINS: lines(circle(19, 28, 66) + circle(19, 72, 34) + "M40 57 60 43", GOLD, 11),
    COIN: solid("M8 44Q8 16 34 16H66Q92 16 92 44zM8 51H41V66H59V51H92V88H8z", GOLD),
}
add_art(
    module, {title: shape(circle(47), DARK) + placed(badge, 50, 50, 0.68) for title, badge in _BADGES.items()}
)
add_art(
    module,
    {
        "faceless-coin": shape(circle(44), "#5b5b60")
        + solid("M26 78Q26 22 50 16 74 22 74 78z", STEEL)
        + solid(circle(13, 50, 48), DARK)
    },
)


def title_card(game: Thrones, title: str, named: bool) -> Face:
    house, printed = holder(game, title), TITLES[title]
    text = printed.text.format(**structs.asdict(game.options(Options)))
    name = f"{printed.name}: {game.rules.words.name(house) if house else 'vacant'}" if named else printed.name
    return Face(f"title:{title}", name, text, title, owner=house)


@module.on(SCENE, priority=1)
def titles_and_laws(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state = module.state(game)
    held = {title: house for title in TITLES if (house := holder(game, title))}
    for panel in scene.panels:
        if isinstance(panel, Track) and panel.id in SEATING:
            badges = [title for title in SEATING[panel.id] if title in held]
            panel.ranks = [
                Rank(rank.faction, rank.icons, next((its for its in badges if held[its] == rank.faction), ""))
                for rank in panel.ranks
            ]
    place: Place = "now" if scene.phase == PHASE else "status"
    if state.laws:
        laws = [
            Face(
                f"law:{law.id}", STATUTES[law.id].name, text_of(law), spent=law.suspended == game.state.round
            )
            for law in state.laws
        ]
        title = f"Laws: {len(laws)} of {game.options(Options).most_laws}"
        scene.panels.append(Cards(laws, id="laws", title=title, place=place))
    if own := [
        title_card(game, title, False) for title, house in held.items() if game.seat_of(house) in seats
    ]:
        scene.panels.append(Cards(own, id="own-titles", title="Your titles"))
    everyone = [title_card(game, title, True) for title in TITLES]
    scene.panels.append(Cards(everyone, id="small-council", title="The Small Council", place="reference"))


def _minutes(game: Thrones) -> Iterator[str]:
    state, words = module.state(game), game.rules.words

    def say(template: str, **details: object) -> str:
        return words.say(template, details)

    if state.sitting.edge:
        yield say("{house} has +1 for one combat.", house=state.titles.get(HAND))
    for house, count in state.wildfire.items():
        if count:
            yield say("{house} has {count} wildfire.", house=house, count=count)
    for due in state.contracts:
        where = say(" in {area}", area=mark.value) if (mark := state.marks.get(due.number)) else ""
        template = "The Faceless Man of {house} strikes{where:raw} in round {round}."
        yield say(template, house=due.buyer, where=where, round=due.round)
    for payer, payee in state.sitting.truces:
        yield say("{payee} is bound not to march on {payer}.", payer=payer, payee=payee)
    for lore, house in state.lores.items():
        yield say("{house} has {lore}.", house=house, lore=lore)
    if state.dragonglass:
        yield say("Dragonglass: {houses}.", houses=state.dragonglass)


@module.on(SCENE, priority=1)
def counters_and_contracts(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state = module.state(game)
    if text := " ".join(_minutes(game)):
        scene.panels.append(Note(text, id="council-minutes", title="Council business"))
    for due in state.contracts:
        if mark := state.marks.get(due.number):
            label = f"Your Faceless Man strikes here in round {due.round}"
            scene.pieces.append(Piece(mark.face, "faceless-coin", label, None, "marker"))


@module.on(SCENE, priority=1)
def what_has_been_learned(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, rules = game.state, game.rules
    # The base game shows the top one.
    if beneath := [faces.wildling_card(rules, card.value) for card in state.wildling_deck[1:3] if card.value]:
        title = "Wildling cards that you know to be next"
        scene.panels.append(Cards(beneath, id="next-wildlings", title=title, place="reference"))
    choosing = state.combat and not any(side.cards for side in state.combat.sides)
    for house in (side.house for side in (game.combat.sides if choosing else ())):
        drawn = [card.value for card in DRAWN_HAND.apply(game, [], house) if card.value]
        if drawn and game.seat_of(house) not in seats:
            cards, title = (
                [faces.house_card(rules, card) for card in drawn],
                f"{rules.words.name(house)} drew",
            )
            scene.panels.append(Cards(cards, house, id=f"drawn-{house}", title=title, place="now"))
