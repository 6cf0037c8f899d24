"""A combat, in the order of the rulebook."""

from moothall.engine import Event, Filter, Moment, Signal, Term, Total, Words
from moothall.engine.forms import Form, yes_or_no
from moothall.games.thrones.base import base
from moothall.games.thrones.combat import playing
from moothall.games.thrones.combat.casualties import suffer_defeat
from moothall.games.thrones.combat.playing import choose_cards, discard_played, open_window
from moothall.games.thrones.combat.retreat import beat_retreat, fall_back
from moothall.games.thrones.combat.strength import FINAL_STRENGTH, FORTIFICATIONS, STRENGTH, SWORDS
from moothall.games.thrones.combat.support import call_for_support
from moothall.games.thrones.control import capture_ports, update_control
from moothall.games.thrones.influence import ready_holder
from moothall.games.thrones.pieces import BLADE, FIEFDOMS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Combat, Side
from moothall.games.thrones.transport import guards

COMBAT_BEGAN: Moment[Thrones, []] = Moment("combat-began", "The attackers have moved in; support is next.")
SUPPORT_SETTLED: Moment[Thrones, []] = Moment(
    "support-settled", "All support is declared, and neither side has turned to its cards."
)
CARDS_REVEALED: Moment[Thrones, []] = Moment(
    "cards-revealed", "The house cards are face up, and none of their text has applied."
)
BEFORE_BLADE: Moment[Thrones, []] = Moment("before-blade", "Early abilities are done, and the Blade is next.")
MAY_WIELD: Filter[Thrones, bool, [Side]] = Filter(
    "may-wield", "Whether a side that has the Blade may use it."
)
OTHER_WEAPONS: Moment[Thrones, []] = Moment(
    "other-weapons", "The Blade's holder has decided. Warn it at `blade` of what may be drawn now."
)
BEFORE_VICTOR: Moment[Thrones, []] = Moment("before-victor", "The Blade is settled, and the victor is next.")
AFTER_CASUALTIES: Moment[Thrones, []] = Moment(
    "after-casualties", "Casualties are taken; the retreat is next."
)
COMBAT_ENDED: Moment[Thrones, []] = Moment("combat-ended", "The last ability of a combat has had its effect.")
CALLED_OFF: Signal[Thrones, []] = Signal(
    "called-off", "A combat has ended with its cards face up and no winner. `COMBAT_ENDED` will not follow."
)
GARRISON_FELL: Signal[Thrones, [str, str]] = Signal(
    "garrison-fell", "A house's garrison in an area has been beaten, and has left the board."
)
KEEPS_OUT: Filter[Thrones, bool, [Side]] = Filter("keeps-out", "Whether a beaten defender denies the area.")
OCCUPIED: Signal[Thrones, [Side]] = Signal("occupied", "An attacker's units have taken the embattled area.")


@base.event("{attacker} attacks {defender} in {area}.", rule="T.combat.1", weight="major")
class Attacked(Event, frozen=True):
    attacker: str
    defender: str
    area: str


@base.event("{house} draws the Valyrian Steel Blade for +1.", rule="T.combat.8")
class BladeUsed(Event, frozen=True):
    house: str


@base.event(rule="T.combat.9")
class StrengthCounted(Event, frozen=True):
    house: str
    strength: Total
    swords: int
    fortifications: int

    def sentence(self, words: Words) -> str:
        terms = "; ".join(f"{words.term(term)} {term.amount:+}" for term in self.strength.terms)
        template = "{house} has strength {total} ({terms:raw})." if terms else "{house} has no strength."
        return self.say(words, template, total=self.strength.value, terms=terms.replace(" -", " −"))


@base.event(rule="T.combat.10", weight="major")
class CombatWon(Event, frozen=True):
    winner: str
    loser: str
    area: str
    high: int
    low: int

    def sentence(self, words: Words) -> str:
        tie = f", by its place on the {words.name(FIEFDOMS)} track" if self.high == self.low else ""
        return self.say(words, "{winner} beats {loser} in {area}, {high} to {low}{tie:raw}.", tie=tie)


@base.event("The garrison of {house} in {area} is defeated.", rule="T.garrison.3")
class GarrisonLost(Event, frozen=True):
    house: str
    area: str


def begin_combat(game: Thrones, house: str, origin: str, area: str) -> None:
    """Call before the attackers move in, while the area still shows who holds it."""
    state = game.state
    defender = game.occupant(area) or guards(game)[area].house
    state.combat = Combat(Side(house, area, origin, state.orders[origin].token), Side(defender, area))


async def fight(game: Thrones) -> None:
    combat = game.combat
    game.announce(Attacked(combat.attacker.house, combat.defender.house, combat.area))
    await COMBAT_BEGAN.fire(game)
    await call_for_support(game)
    await SUPPORT_SETTLED.fire(game)
    await open_window(game, playing.BEFORE_CARDS)
    await choose_cards(game)
    await CARDS_REVEALED.fire(game)
    for window in (playing.CANCEL_WINDOW, playing.IMMEDIATE, playing.REVEAL):
        await open_window(game, window)
        if combat.over:
            await _part(game)
            return
    await BEFORE_BLADE.fire(game)
    await offer_blade(game)
    await OTHER_WEAPONS.fire(game)
    await BEFORE_VICTOR.fire(game)
    loser = decide(game)
    await open_window(game, playing.OUTCOME)
    await suffer_defeat(game, loser)
    await AFTER_CASUALTIES.fire(game)
    await beat_retreat(game, loser)
    await clean_up(game)
    await open_window(game, playing.AFTER_COMBAT)
    await COMBAT_ENDED.fire(game)
    game.state.last_combat, game.state.combat = combat, None


def call_off(game: Thrones) -> None:
    """For a card's text, before the Blade. The caller takes the attackers out of the area, and logs it."""
    game.combat.over = True


async def _part(game: Thrones) -> None:
    await update_control(game)
    for side in game.combat.sides:
        discard_played(game, side)
    CALLED_OFF.send(game)
    game.state.combat = None


def blade_side(game: Thrones) -> Side | None:
    """The side that can still use the Blade."""
    holder = ready_holder(game, BLADE)
    armed = (side for side in game.combat.sides if game.master(side.house) == holder)
    return next((side for side in armed if MAY_WIELD.apply(game, True, side)), None)


@base.question("Does {house} use the Valyrian Steel Blade for +1?", "T.combat.8", "weighing the Blade")
def blade(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no()


async def offer_blade(game: Thrones) -> None:
    side = blade_side(game)
    if side is None:
        return
    # It is not offered where an ability has fixed the final strength.
    if FINAL_STRENGTH.apply(game, None, side) is None and await blade(game, game.master(side.house)):
        game.state.used_tokens.append(BLADE)
        side.boosts.append(Term(1, BLADE, part="blade"))
        game.announce(BladeUsed(game.master(side.house)))


def tie_winner(game: Thrones) -> Side:
    attacker, defender = game.combat.sides
    return attacker if game.ahead(attacker.house, defender.house, FIEFDOMS) else defender


def decide(game: Thrones) -> Side:
    """Fixes the final strengths and the winner, and gives the loser."""
    combat, totals = game.combat, {}
    for side in combat.sides:
        side.strength = STRENGTH.total(game, side)
        side.swords = SWORDS.total(game, side).value
        side.fortifications = FORTIFICATIONS.total(game, side).value
        totals[side.house] = side.strength.value
        game.announce(StrengthCounted(side.house, side.strength, side.swords, side.fortifications))
    high, low = max(totals.values()), min(totals.values())
    winner = tie_winner(game) if high == low else max(combat.sides, key=lambda side: totals[side.house])
    loser = game.opponent(winner)
    combat.winner = winner.house
    game.announce(CombatWon(winner.house, loser.house, combat.area, high, low))
    return loser


async def clean_up(game: Thrones) -> None:
    state, combat = game.state, game.combat
    attacker, defender = combat.sides
    garrison = None
    if game.won(attacker):
        state.orders.pop(combat.area, None)
        if garrison := state.garrisons.pop(combat.area, None):
            game.announce(GarrisonLost(defender.house, combat.area))
        if KEEPS_OUT.apply(game, False, defender):
            await fall_back(game, attacker.house, combat.area, attacker.origin, rout=False)
        elif game.units_of(attacker.house, combat.area):
            OCCUPIED.send(game, attacker)
    if attacker.order:
        state.orders.pop(attacker.origin or "", None)
    combat.over = True
    await update_control(game)
    if garrison:
        GARRISON_FELL.send(game, garrison.house, combat.area)
    await capture_ports(game)
    for side in combat.sides:
        discard_played(game, side)
