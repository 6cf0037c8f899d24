"""The campaign beside the map: the round's card, the Wall, the dead and their fights."""

from collections.abc import Iterator

from msgspec import structs

from moothall.engine import SCENE
from moothall.engine.scene import Cards, Contender, Contest, Face, Note, Place, Scene
from moothall.games.thrones.common.cards import tides
from moothall.games.thrones.common.terms.rule import bare_face
from moothall.games.thrones.modules.night_king.activations import PHASE
from moothall.games.thrones.modules.night_king.cards import card_of, veiled_rounds
from moothall.games.thrones.modules.night_king.children import friend
from moothall.games.thrones.modules.night_king.dead import (
    horde_in,
    horde_strength,
    host_size,
    host_strength,
    lairs,
)
from moothall.games.thrones.modules.night_king.dragonglass import armed
from moothall.games.thrones.modules.night_king.fights import foes
from moothall.games.thrones.modules.night_king.lands import road_from
from moothall.games.thrones.modules.night_king.module import (
    BROTHER,
    HEIR_ROUND,
    LAST_ROUND,
    SIGHT_ROUND,
    WALKER,
    WALL,
    WATCH_ROUND,
    Options,
    Party,
    Report,
    module,
)
from moothall.games.thrones.modules.night_king.sight import decks
from moothall.games.thrones.modules.night_king.watch import (
    lord_commander,
    men,
)
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import march_turn
from moothall.games.thrones.victory import suspended

HORDES_LISTED = 3
OUTCOMES = {
    "slain": (
        "The living have won",
        "dragonglass",
        "The Night King is slain, and every house shares the victory.",
    ),
    "destroyed": (
        "The living have won",
        "dragonglass",
        "No walker is left, and every house shares the victory.",
    ),
    "held": (
        "The living have won",
        "brother",
        "The realm has held until dawn. The Night King was not slain, so the houses' own war decides.",
    ),
    "lost": ("The living have lost", "night-king", "The dead have broken through, and no house wins."),
}


@module.on(SCENE, priority=2)
def the_rounds_card(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    """It comes before every decision as the round opens, and later stands beside the map."""
    if outcome := module.state(game).outcome:
        headline, art, text = OUTCOMES[outcome]
        scene.panels.insert(
            0, Note(text, art, headline, id="campaign", title="The end of the campaign", place="now")
        )
        return
    card, title = card_of(game, game.state.round), f"Round {game.state.round}"
    note = Note("", card.art, card.title, card.changes, id="campaign", title=title)
    if not game.state.orders:
        # A phone shows nothing beside the map, and has little room above a decision.
        scene.panels.insert(0, structs.replace(note, id="campaign-banner", place="now", folded=True))
    scene.panels.insert(len(scene.panels) if game.state.orders else 0, note)


def _card_ahead(game: Thrones, number: int, seats: tuple[str, ...]) -> Face:
    if number in veiled_rounds(game, seats):
        return Face(f"round:{number}", f"Round {number}", "Veiled until it opens.")
    card = card_of(game, number)
    return Face(f"round:{number}", card.title, " ".join(card.changes), value=str(number))


@module.on(SCENE)
def what_is_to_come(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    if ahead := [_card_ahead(game, number, seats) for number in range(game.state.round + 1, LAST_ROUND + 1)]:
        scene.panels.append(Cards(ahead, id="schedule", title="The rounds to come", place="reference"))
    for panel in scene.panels if suspended(game) else ():
        if panel.id == "standings":
            panel.title = "No house can win for now"


def _watch_face(game: Thrones) -> Face:
    state, say = module.state(game), game.rules.words.say
    text = "{house} is Lord Commander. "
    short = state.brothers < min(game.state.round + 1, LAST_ROUND)
    if state.breached:
        text += "The Wall is breached, and up to {reserve} men can join each fight."
    elif short and SIGHT_ROUND not in veiled_rounds(game, ()):
        text += f"From round {SIGHT_ROUND}, each brother short of the round's number haunts one more area."
    details = {"house": lord_commander(game), "reserve": game.options(Options).reserve}
    title = say("The Watch: {men}", {"men": men(game)[::-1]}) if men(game) else "The Watch has no men"
    return Face("campaign:watch", title, say(text, details).strip(), BROTHER)


def _dead_faces(game: Thrones) -> Iterator[Face]:
    state, say = module.state(game), game.rules.words.say
    if state.king is None and game.state.round >= HEIR_ROUND and not state.breached:
        text = f"Strength {host_strength(game).value}, and a Tides card."
        yield Face("campaign:host", f"The Host: {host_size(game)} walkers", text, WALKER)
    hordes = sorted(lairs(game), key=lambda lair: (lair != state.king, len(road_from(game, lair)), lair))
    for lair in hordes[:HORDES_LISTED]:
        size, king = horde_in(game, lair).size, lair == state.king
        title = say("{place}: {foes}", {"place": lair, "foes": foes(size, king)})
        road = " → ".join(map(game.rules.words.name, road_from(game, lair)))
        text = f"Strength {horde_strength(game, size, king).value}, and a Tides card. Its road: {road}."
        yield Face(f"campaign:{lair}", title, text, "night-king" if king else WALKER)
    if rest := hordes[HORDES_LISTED:]:
        walkers = (WALKER,) * sum(horde_in(game, lair).size for lair in rest)
        yield Face("campaign:others", say("{walkers} elsewhere", {"walkers": walkers}), art=WALKER)


def _helps(game: Thrones) -> Iterator[Face]:
    state, say = module.state(game), game.rules.words.say
    if game.state.round >= HEIR_ROUND:
        houses = [house for house in game.players if armed(game, house)]
        yield Face(
            "campaign:armed", "Armed against the dead", say("{houses}.", {"houses": houses}), "dragonglass"
        )
    if state.children:
        text = say("They answer to {house}.", {"house": friend(game)})
        yield Face("campaign:children", "Children of the Forest", text, "child-of-the-forest")
    if state.seer:
        yield Face(
            "campaign:sight", "Green sight", say("{house} has it.", {"house": state.seer}), "green-sight"
        )


@module.on(SCENE, priority=1)
def the_north(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, words = module.state(game), game.rules.words
    if game.state.round < WATCH_ROUND or state.outcome:
        return
    title = "The living and the dead"
    if state.activations:
        title = f"The dead march {state.activations} more time" + "s" * (state.activations > 1)
    cards = [*_dead_faces(game), _watch_face(game), *_helps(game)]
    after = next((at + 1 for at, panel in enumerate(scene.panels) if panel.id == "standings"), 0)
    scene.panels.insert(after, Cards(cards, id="the-north", title=title))
    if state.seer and game.seat_of(state.seer) in seats:
        seen = [
            Face(
                f"seen:{deck}", words.name(top), words.say("On top of {deck}.", {"deck": deck}), "green-sight"
            )
            for deck, pile in decks(game).items()
            if (top := pile[0].value)
        ]
        scene.panels += [Cards(seen, id="green-sight", title="What you have foreseen")] * bool(seen)


def _contender(game: Thrones, report: Report, party: Party) -> Contender:
    cards = [bare_face(game.rules, party.card)] if party.card else []
    cards += [tides.face(game.rules, party.tide)] if party.tide else []
    terms = [(game.rules.words.term(term), term.amount) for term in party.total.terms]
    role = "Attacker" if party is report.attacker else "Defender"
    return Contender(party.who, role, terms, party.total.value, cards, won=report.winner == party.who)


@module.on(SCENE)
def the_fight(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state = module.state(game)
    if not (report := state.report):
        return
    live = state.fight is not None or report.winner is None
    recent = report.round == game.state.round and not game.state.combat
    fresh = recent and (
        not game.state.orders or scene.phase in (PHASE, march_turn.title) or bool(state.outcome)
    )
    place: Place = "now" if live else "status" if fresh else "reference"
    where = "at the Wall" if report.place == WALL else f"in {game.rules.words.name(report.place)}"
    sides = [_contender(game, report, party) for party in (report.attacker, report.defender)]
    scene.panels.append(
        Contest(sides, id="fight", title=f"{'Fight' if live else 'Last fight'} {where}", place=place)
    )
