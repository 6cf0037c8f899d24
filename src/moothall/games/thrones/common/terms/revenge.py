"""Sweet Revenge: the roll of betrayals, the charges that add to it, and the revenge that clears it."""

from collections.abc import Mapping

from moothall.engine import FACES, SCENE, Event, RuleSet, Words, sealed
from moothall.engine.forms import Form, SomeOf
from moothall.engine.scene import Face, Note, Scene
from moothall.games.thrones.combat.fight import COMBAT_BEGAN
from moothall.games.thrones.combat.playing import BEFORE_CARDS
from moothall.games.thrones.combat.support import SUPPORT_DECLARED, backers
from moothall.games.thrones.common.terms.rule import EVENTS, SWEET_REVENGE, annals, terms
from moothall.games.thrones.common.treaties.hostility import BETRAYED
from moothall.games.thrones.control import settle
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.state import Side
from moothall.games.thrones.units import Placed, all_units, destroy, some_units

PHASE = "Sweet Revenge"
PRICE = 1


@terms.event("{house} turns on {victim}, whose support it lately had: a betrayal.", "night-king.19", "minor")
class TurnedOnASupporter(Event, frozen=True):
    house: str
    victim: str


@terms.event("{house} accuses {accused} of breaking a spoken deal.", "night-king.79")
class Accused(Event, frozen=True):
    house: str
    accused: tuple[str, ...]


@terms.event(rule="night-king.79")
class Judged(Event, frozen=True):
    house: str
    accused: str
    ayes: tuple[str, ...]
    upheld: bool

    def sentence(self, words: Words) -> str:
        verdict = "is upheld" if self.upheld else "fails"
        backing = "{ayes} voted for it" if self.ayes else "nobody voted for it"
        return self.say(words, f"The charge of {{house}} against {{accused}} {verdict}: {backing}.")


@terms.event("{house} takes its revenge on {betrayer}.", "night-king.18", "major")
class Avenged(Event, frozen=True):
    house: str
    betrayer: str


@terms.on(BETRAYED)
def bear_a_grudge(game: Thrones, betrayer: str, victim: str) -> None:
    if betrayer not in (grudges := annals(game).grudges.setdefault(victim, [])):
        grudges.append(betrayer)


def _note_support(game: Thrones, house: str, supporter: str) -> None:
    if supporter != house:
        annals(game).backed.setdefault(house, {})[supporter] = game.state.round


@terms.at(BEFORE_CARDS)
def support_accepted(game: Thrones, side: Side) -> None:
    for supporter in backers(game, side):
        _note_support(game, side.house, supporter)


@terms.on(SUPPORT_DECLARED)
def support_against_neutrals(game: Thrones, supporter: str, declared: Mapping[str, str | None]) -> None:
    for house in () if game.state.combat else filter(None, declared.values()):
        _note_support(game, house, supporter)


@terms.at(COMBAT_BEGAN)
def biting_the_hand(game: Thrones) -> None:
    house, victim = (side.house for side in game.combat.sides)
    last = annals(game).backed.get(house, {}).get(victim)
    if last is not None and last >= game.state.round - 1 and {house, victim} <= set(game.players):
        game.announce(TurnedOnASupporter(house, victim))
        bear_a_grudge(game, house, victim)


def betrayers(game: Thrones, house: str) -> list[str]:
    return [other for other in game.players if other in annals(game).grudges.get(house, ())]


def chargeable(game: Thrones, house: str) -> list[str]:
    spent = [house, *betrayers(game, house), *annals(game).accused.get(house, ())]
    return [other for other in game.players if other not in spent]


@terms.question(
    "Sweet Revenge: whom, if anyone, does {house} accuse of breaking a spoken deal with it?",
    "night-king.79",
    "bringing charges",
)
def accuse(game: Thrones, house: str) -> Form[list[str]]:
    others = chargeable(game, house)
    return SomeOf(others, 0, len(others), "house", "Accuse")


def charge_face(rules: RuleSet, charge: str) -> Face:
    house, accused = charge.split(":")
    title = rules.words.say("{house} accuses {accused}", {"house": house, "accused": accused})
    return Face(f"charge:{charge}", title, art=accused, owner=accused)


@terms.question("Which charges of a broken deal does {house} uphold?", "night-king.79", "judging charges")
def judge(game: Thrones, house: str, charges: list[str]) -> Form[list[str]]:
    return SomeOf(charges, 0, len(charges), "charge", "Uphold")


@terms.step(PHASE)
async def hear_charges(game: Thrones) -> None:
    players = game.players
    brought = await sealed(game, (accuse(game, house) for house in players if chargeable(game, house)))
    charges = {f"{house}:{other}": (house, other) for house, others in brought.items() for other in others}
    for house, others in brought.items():
        if others:
            annals(game).accused.setdefault(house, []).extend(others)
            game.announce(Accused(house, tuple(others)))
    dockets = {voter: [name for name, pair in charges.items() if voter not in pair] for voter in players}
    votes = await sealed(game, (judge(game, voter, docket) for voter, docket in dockets.items() if docket))
    for name, (house, other) in charges.items():
        ayes = tuple(voter for voter, upheld in votes.items() if name in upheld)
        upheld = 2 * len(ayes) > len(players) - 2
        game.announce(Judged(house, other, ayes, upheld))
        if upheld:
            bear_a_grudge(game, other, house)
    game.next(*map(take_revenge, players))


def _within_reach(game: Thrones, house: str, betrayer: str) -> list[Placed]:
    units = all_units(game, betrayer) if game.power(house) >= PRICE else []
    return [placed for placed in units if placed.unit.kind != "dragon"]


@terms.question(
    "Sweet Revenge: for 1 power, which unit of {betrayer}, if any, does {house} destroy?",
    "night-king.18",
    "taking revenge",
)
def avenge(game: Thrones, house: str, betrayer: str) -> Form[list[Placed]]:
    return some_units(_within_reach(game, house, betrayer), 0, 1)


@terms.step(PHASE)
async def take_revenge(game: Thrones, house: str) -> None:
    for betrayer in betrayers(game, house):
        if _within_reach(game, house, betrayer) and (doomed := await avenge(game, house, betrayer)):
            annals(game).grudges[house].remove(betrayer)
            game.announce(Avenged(house, betrayer))
            lose_power(game, house, PRICE, SWEET_REVENGE)
            await destroy(game, doomed, SWEET_REVENGE)
            await settle(game)


@terms.on(SCENE)
def the_roll(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    owed = {house: others for house in game.players if (others := betrayers(game, house))}
    say = game.rules.words.say
    if lines := [
        say("{house} was betrayed by {by}.", {"house": house, "by": by}) for house, by in owed.items()
    ]:
        note = Note(" ".join(lines), id="grudges", title="Betrayals not yet avenged", place="reference")
        note.place = "now" if scene.phase == PHASE else note.place
        scene.panels.append(note)


terms.register(FACES, {"charge": charge_face})
terms.register(EVENTS, {SWEET_REVENGE: hear_charges})
