"""The chart, the race for victory, and the cards, debts and meetings beside the map."""

from msgspec import structs

from moothall.engine import SCENE
from moothall.engine.scene import Cards, Face, Note, Place, Relations, Row, Scene, Standings, Tie
from moothall.games.thrones.common.treaties.relations import RELATIONS
from moothall.games.thrones.modules.diplomacy_module.cards import CARDS, deck
from moothall.games.thrones.modules.diplomacy_module.dowries import gist_of
from moothall.games.thrones.modules.diplomacy_module.module import (
    LEVELS,
    PHASE,
    TRUCE,
    Options,
    Pair,
    module,
    pays_iron_price,
)
from moothall.games.thrones.modules.diplomacy_module.treasury import debts_of
from moothall.games.thrones.modules.diplomacy_module.treaties import PROPOSALS, TIES
from moothall.games.thrones.modules.diplomacy_module.victory import (
    active,
    by_musso,
    entrants,
    targets,
    victory_points,
)
from moothall.games.thrones.play import Thrones


@module.changes(RELATIONS)
def relations_and_proposals(game: Thrones, chart: Relations) -> None:
    state = module.state(game)
    chart.otherwise = "neutral"
    for each in sorted(state.relations, key=lambda each: each.level):
        chart.ties.append(Tie(*each.houses, LEVELS[each.level].capitalize(), TIES[each.level]))
    for made in state.proposals:
        art = "tie-rings-offered" if PROPOSALS[made.overture].level > TRUCE else "tie-ring-offered"
        label = f"Row proposes {PROPOSALS[made.overture].noun} to column"
        chart.ties.append(Tie(made.house, made.to, label, art, made.mutual))


@module.on(SCENE)
def the_race(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    if not by_musso(game):
        return
    numbers, points, words = game.options(Options), victory_points(game), game.rules.words
    for panel in scene.panels:
        if isinstance(panel, Standings) and panel.id == "standings":
            panel.title = "{} castles or {} points win, as a round ends".format(*targets(game))
            # The points take the room of the army limit, which the table of armies gives too.
            limit = panel.columns.index("Army limit")
            del panel.columns[limit]
            panel.columns[:1] = "Castles", "Points"
            for row in panel.rows:
                del row.cells[limit]
                row.cells.insert(1, str(points.get(row.faction, "–")))
    if unions := [
        f"{words.name(each.houses)} have {each.castles} of {numbers.union_castles} castles and {each.points} "
        f"of {numbers.union_points} points, and "
        + ("share a border." if active(game, *each.houses) else "cannot win early without a common border.")
        for each in entrants(game)
        if len(each.houses) > 1
    ]:
        scene.panels.append(Note(" ".join(unions), id="unions", title="Unions"))


def _affairs(game: Thrones, house: str) -> list[str]:
    state, name = module.state(game), game.rules.words.name
    notes = [f"Owes the bank {debt} gold." for debt in debts_of(game, house)]
    if house in state.defaulters:
        notes.append("May never borrow again.")
    if lenders := state.crown_debts.get(house):
        notes.append(f"Has borrowed from {name(lenders)}.")
    if size := state.boycotts.get(house):
        notes.append(f"Under a boycott of {size}.")
    if pays_iron_price(game, house):
        notes.append(f"Pays the Iron Price: {state.iron_price[house] + 1} power next.")
    if giver := state.dowries.get(house):
        notes.append(f"{name(giver)} dowry: {gist_of(game, giver)}")
    return notes


@module.on(SCENE)
def affairs(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, words = module.state(game), game.rules.words
    players = [house for house in game.state.houses if house in game.players]
    if rows := [Row(house, [" ".join(notes)]) for house in players if (notes := _affairs(game, house))]:
        scene.panels.append(
            Standings(["Affairs"], rows, id="affairs", title="Debts, dowries and the Iron Price")
        )
    if state.meetings:
        text = " ".join(f"{words.name(members)} meet." for members in state.meetings)
        if any(seat in members for members in state.meetings for seat in seats):
            text += " Your meeting is under Talk, until everyone has made their proposals."
        scene.panels.append(Note(text, id="meetings", title="Meetings", place="now"))
    rows = [Row(house, [str(deck.size(game, house))]) for house in players]
    scene.panels.append(
        Standings(["Diplomacy"], rows, id="secret-hands", title="Cards held in secret", place="reference")
    )


def _pair_face(game: Thrones, pair: Pair) -> Face:
    words, answer = game.rules.words, module.state(game).answers.get(pair.id)
    if answer is None:
        notes = [f"Led to {words.name(pair.partner)}."]
    elif pair.face_up:
        notes = ["A true pair."]
    else:
        notes = [f"Answered face down{f', with {words.name(answer.value)}' if answer.value else ''}."]
    notes += [f"Works only for {words.name(pair.breaker)}."] * bool(pair.breaker)
    notes += ["Discarded as the round ends."] * pair.doomed
    return structs.replace(words.face("card-pair", pair.id), text=" ".join([*notes, CARDS[pair.lead].text]))


@module.on(SCENE)
def cards(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state = module.state(game)
    place: Place = "status" if scene.phase == PHASE else "reference"
    if faces := [_pair_face(game, pair) for pair in (*state.leads, *state.pairs)]:
        scene.panels.append(Cards(faces, id="card-pairs", title="Pairs of diplomacy cards"))
    scene.panels += deck.panels(game, place)
