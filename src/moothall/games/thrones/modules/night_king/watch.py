"""The Night's Watch: its brothers, the free folk, and its fights against the wildlings."""

from typing import Any

from moothall.engine import CANCEL, NAMES, Event, Term, Total, Words
from moothall.engine.forms import Depends, Form, Group, OneOf, yes_or_no
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.control import settle
from moothall.games.thrones.hands import HOUSE_CARDS
from moothall.games.thrones.modules.night_king.dead import (
    summed,
)
from moothall.games.thrones.modules.night_king.module import (
    BROTHER,
    FREE_FOLK,
    WALL,
    WILDLINGS,
    Options,
    Party,
    Report,
    lowest_on,
    module,
)
from moothall.games.thrones.modules.night_king.printed import draw_vassal_cards, one_card
from moothall.games.thrones.pieces import IRON_THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power
from moothall.games.thrones.units import Placed, all_units, lift_units
from moothall.games.thrones.wildlings import MOST_THREAT, WATCH, WILDLINGS_COMING, set_threat

PAY, SEND = "pay-for-a-brother", "send-a-unit"
# The brothers needed to ride out against an attack that a card causes, and one at full threat.
FEW, MANY = 3, 6
LOST_TO_WILDLINGS = 2

add_causes(module, {"beaten-by-wildlings": ("beaten by the wildlings", 30)})
module.register(NAMES, {SEND: "give up a footman or a knight", "wildling-strength": "wildlings"})
module.register(NAMES, lambda rules: {PAY: f"pay {rules.options[Options].brother_price} power"})


@module.event(rule="night-king.25")
class BrotherSworn(Event, frozen=True):
    house: str
    brothers: int
    power: int = 0
    unit: str = ""
    area: str = ""

    def sentence(self, words: Words) -> str:
        how = "sends its {unit} in {area} to the Wall" if self.unit else "pays {power} power for a brother"
        return self.say(words, "{house} " + how + ". The Watch has {men}.", men=(BROTHER,) * self.brothers)


@module.event("The Watch loses {men} ({cause}).")
class MenLost(Event, frozen=True):
    men: tuple[str, ...]
    cause: str


@module.event(rule="night-king.30", weight="major")
class WatchRodeOut(Event, frozen=True):
    card: str
    strength: int
    against: int

    def sentence(self, words: Words) -> str:
        if self.strength >= self.against:
            result = "drives the wildlings off, {strength} against {against}. Nobody need bid."
        else:
            result = "is beaten, {strength} against {against}. The houses must bid after all."
        return self.say(words, "The Watch rides out under {card} and " + result)


@module.event(rule="night-king.51", weight="major")
class SanctuaryDecided(Event, frozen=True):
    house: str
    granted: bool
    count: int

    def sentence(self, words: Words) -> str:
        if self.granted:
            return self.say(words, "{house} grants sanctuary, and {count} of the free folk man the Wall.")
        return self.say(words, "{house} denies sanctuary, and {count} wildlings join the Host as walkers.")


def lord_commander(game: Thrones) -> str:
    return lowest_on(game, IRON_THRONE)


def men(game: Thrones) -> tuple[str, ...]:
    """In the order in which they are lost."""
    state = module.state(game)
    return (FREE_FOLK,) * state.free_folk + (BROTHER,) * state.brothers


def take_men(game: Thrones, count: int) -> tuple[str, ...]:
    state, taken = module.state(game), men(game)[: max(count, 0)]
    state.free_folk -= taken.count(FREE_FOLK)
    state.brothers -= taken.count(BROTHER)
    return taken


def lose_men(game: Thrones, count: int, cause: str) -> None:
    if lost := take_men(game, count):
        game.announce(MenLost(lost, cause))


@module.question(
    "Does {house} add a brother to the Night's Watch?", "night-king.25", "recruiting for the Watch"
)
def recruit(game: Thrones, house: str) -> Form[dict[str, Any]]:
    units = [placed.id for placed in all_units(game, house) if placed.unit.kind in ("footman", "knight")]
    ways = [PAY] * (game.power(house) >= game.options(Options).brother_price) + [SEND] * bool(units)
    which = OneOf(list(dict.fromkeys(units)), "unit", "Who takes the black")
    return Group({"way": OneOf([None, *ways], decline="No"), "unit": Depends("way", {SEND: which})})


@module.step("The Night's Watch")
async def recruiting(game: Thrones, house: str) -> None:
    state = module.state(game)
    if state.breached or house not in game.players or not (chosen := await recruit(game, house))["way"]:
        return
    state.brothers += 1
    if house not in state.recruiters:
        state.recruiters.append(house)
    if chosen["way"] == PAY:
        paid = lose_power(game, house, game.options(Options).brother_price, None)
        game.announce(BrotherSworn(house, state.brothers, paid))
    else:
        area, unit = Placed.parse(chosen["unit"])
        lift_units(game, area, [unit])
        game.announce(BrotherSworn(house, state.brothers, unit=unit.kind, area=area))
        await settle(game)


@module.question(
    "Under which card does {house} send the Watch to fight?", "night-king.29", "leading the Watch"
)
def watch_card(game: Thrones, house: str, cards: list[str]) -> Form[str]:
    return one_card(game, cards)


async def man_the_wall(game: Thrones, foe: Party) -> tuple[Report, str]:
    """Gives the fight so far, and the card under which the Watch fights."""
    watch = Party(WATCH, summed([Term(len(men(game)), "units", men(game)[::-1])] if men(game) else []))
    report = module.state(game).report = Report(WALL, foe, watch, game.state.round)
    card = watch.card = await watch_card(game, lord_commander(game), draw_vassal_cards(game))
    watch.total = summed([*watch.total.terms, Term(game.rules[HOUSE_CARDS][card].strength, card)])
    return report, card


@module.question(
    "The Watch is {men} strong, and adds a card. Does {house} send it against {strength} wildlings?",
    "night-king.28",
    "leading the Watch",
)
def ride_out(game: Thrones, house: str, men: int, strength: int) -> Form[bool]:
    return yes_or_no()


@module.at(WILDLINGS_COMING)
async def send_the_watch(game: Thrones, strength: int) -> str | None:
    # An attack at full threat lowers it, so a card never finds it there.
    needed = MANY if strength == MOST_THREAT else FEW
    if module.state(game).brothers < needed:
        return None
    if not await ride_out(game, lord_commander(game), len(men(game)), strength):
        return None
    wildlings = Party(WILDLINGS, Total(strength, (Term(strength, "wildling-strength"),)))
    report, card = await man_the_wall(game, wildlings)
    own = report.defender.total.value
    report.winner = WATCH if own >= strength else WILDLINGS
    game.announce(WatchRodeOut(card, own, strength))
    if report.winner == WATCH:
        set_threat(game, 0)
        return CANCEL
    lose_men(game, LOST_TO_WILDLINGS - game.rules[HOUSE_CARDS][card].fortifications, "beaten-by-wildlings")
    return None


@module.question(
    "Does {house} let {count} wildlings through to man the Wall? If not, they join the dead.",
    "night-king.51",
    "weighing sanctuary",
)
def grant_sanctuary(game: Thrones, house: str, count: int) -> Form[bool]:
    return yes_or_no(default=True)


@module.step("Sanctuary")
async def sanctuary(game: Thrones) -> None:
    if not (count := game.state.threat):
        return
    state, house = module.state(game), lord_commander(game)
    if granted := await grant_sanctuary(game, house, count):
        state.free_folk += count
    else:
        state.swelled += count
    game.announce(SanctuaryDecided(house, granted, count))
    set_threat(game, 0)
