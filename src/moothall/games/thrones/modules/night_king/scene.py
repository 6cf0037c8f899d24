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
    host_strength,
    lairs,
)
from moothall.games.thrones.modules.night_king.dragonglass import armed
from moothall.games.thrones.modules.night_king.fights import can_slay, foes, where
from moothall.games.thrones.modules.night_king.lands import GOALS, road_from
from moothall.games.thrones.modules.night_king.module import (
    BROTHER,
    DEAD,
    HEIR_ROUND,
    LAST_ROUND,
    SIGHT_ROUND,
    WALKER,
    WATCH_ROUND,
    Options,
    Party,
    Report,
    module,
)
from moothall.games.thrones.modules.night_king.sight import decks
from moothall.games.thrones.modules.night_king.wall import DETERRENT, waiting_walkers
from moothall.games.thrones.modules.night_king.watch import lord_commander, men, recruiting
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.march import march_turn
from moothall.games.thrones.victory import suspended

HORDES_LISTED = 3
HIGHEST_TIDE = max(card.strength for card in tides.CARDS.values())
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


@module.on(SCENE)
def what_the_score_is_worth(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    moot = module.state(game).outcome not in (None, "held")
    for panel in scene.panels if moot or suspended(game) else ():
        if panel.id == "standings":
            panel.title = "The houses at the end" if moot else "No house can win for now"


def _watch_face(game: Thrones) -> Face:
    state, say = module.state(game), game.rules.words.say
    text = "{house} is Lord Commander. "
    short = state.brothers < min(game.state.round + 1, LAST_ROUND)
    if state.breached:
        text += (
            "The Wall is breached" + ", and up to {reserve} men can join each fight" * bool(men(game)) + "."
        )
    elif short and SIGHT_ROUND not in veiled_rounds(game, ()):
        each = f"From round {SIGHT_ROUND}, each" if game.state.round < SIGHT_ROUND else "Each"
        text += f"{each} brother short of the round's number haunts one more area."
    details = {"house": lord_commander(game), "reserve": game.options(Options).reserve}
    title = say("The Watch: {men}", {"men": men(game)[::-1]}) if men(game) else "The Watch has no men"
    return Face("campaign:watch", title, say(text, details).strip(), BROTHER)


def _host_faces(game: Thrones) -> Iterator[Face]:
    state, walkers = module.state(game), waiting_walkers(game)
    if state.king is None and game.state.round >= LAST_ROUND:
        title = game.rules.words.say("Coming to the Wall: {foes}", {"foes": foes(walkers, True)})
        text = "The Wall will fall, but men of the Watch can join the fights that follow."
        yield Face("campaign:host", title, text, "night-king")
    elif (enough := DETERRENT.get(game.state.round)) and not state.breached:
        text = (
            f"Strength {host_strength(game).value}, and a Tides card. It dares not assault {enough} brothers."
        )
        yield Face("campaign:host", f"The Host: {walkers} walkers", text, WALKER)


def _horde_faces(game: Thrones) -> Iterator[Face]:
    state, say = module.state(game), game.rules.words.say
    hordes = sorted(lairs(game), key=lambda lair: (lair != state.king, len(road_from(game, lair)), lair))
    for lair in hordes[:HORDES_LISTED]:
        size, king = horde_in(game, lair).size, lair == state.king
        title = say("{place}: {foes}", {"place": lair, "foes": foes(size, king)})
        road = list(map(game.rules.words.name, road_from(game, lair)))
        way = (
            f"One step from {road[0]}, where all would lose"
            if len(road) == 1
            else f"Its road: {' → '.join(road)}"
        )
        text = f"Strength {horde_strength(game, size, king).value}, and a Tides card. {way}."
        yield Face(f"campaign:{lair}", title, text, "night-king" if king else WALKER)
    if rest := hordes[HORDES_LISTED:]:
        walkers = (WALKER,) * sum(horde_in(game, lair).size for lair in rest)
        yield Face("campaign:others", say("{walkers} elsewhere", {"walkers": walkers}), art=WALKER)


def _helps(game: Thrones) -> Iterator[Face]:
    state, say = module.state(game), game.rules.words.say
    if game.state.round >= HEIR_ROUND:
        houses = [house for house in game.players if armed(game, house)]
        text = "Every house." if houses == game.players else say("{houses}.", {"houses": houses})
        yield Face("campaign:armed", "Armed against the dead", text, "dragonglass")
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
    at_the_wall = [*_host_faces(game), _watch_face(game)]
    cards = [*_horde_faces(game), *at_the_wall, *_helps(game)]
    after = next((at + 1 for at, panel in enumerate(scene.panels) if panel.id == "standings"), 0)
    scene.panels.insert(after, Cards(cards, id="the-north", title=title))
    if scene.phase == recruiting.title:
        scene.panels.append(Cards(at_the_wall, id="recruiting", title="At the Wall", place="now"))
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
    if party.who == DEAD and report.winner is None:
        cards += _stakes(game, party)
    terms = [(game.rules.words.term(term), term.amount) for term in party.total.terms]
    role = "Attacker" if party is report.attacker else "Defender"
    return Contender(party.who, role, terms, party.total.value, cards, won=report.winner == party.who)


def _stakes(game: Thrones, dead: Party) -> Iterator[Face]:
    """In few words, since they are shown on the side of the dead, which has room to spare."""
    if dead.tide is None:
        yield Face("stake:tide", f"Tides to come: up to +{HIGHEST_TIDE}")
    if not (fight := module.state(game).fight):
        return
    if fight.side.area in GOALS:
        yield Face("stake:realm", "If they win, all lose", art="skull")
    if can_slay(game, fight):
        yield Face("stake:king", f"Win by {game.options(Options).king_margin} to slay him", art="night-king")
    elif not armed(game, fight.side.house):
        yield Face("stake:unarmed", "No dragonglass: they rise again")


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
    title = f"{'Fight' if live else 'Last fight'} {where(game.rules.words, report.place)}"
    sides = [_contender(game, report, party) for party in (report.attacker, report.defender)]
    scene.panels.append(Contest(sides, id="fight", title=title, place=place))
