"""A house against a horde. It is no combat, so only what is written here applies."""

from moothall.engine import Event, Term, Total, Words
from moothall.engine.forms import Amount, Form, OneOf, yes_or_no
from moothall.games.thrones.combat.casualties import casualties, in_combat, lose_the_helpless
from moothall.games.thrones.combat.fight import BladeUsed, StrengthCounted
from moothall.games.thrones.combat.retreat import cheapest, fall_back, refuges
from moothall.games.thrones.combat.strength import STRENGTH
from moothall.games.thrones.combat.support import ask_for_support, supporters
from moothall.games.thrones.common.cards.tides import CARDS
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.hands import HOUSE_CARDS, discard, refill
from moothall.games.thrones.influence import ready_holder
from moothall.games.thrones.modules.night_king.dead import (
    TIDES,
    destroy_walkers,
    draw_tide,
    horde_in,
    horde_strength,
    king_stands_in,
    summed,
    topple,
)
from moothall.games.thrones.modules.night_king.dragonglass import armed
from moothall.games.thrones.modules.night_king.endings import conclude
from moothall.games.thrones.modules.night_king.haunting import cut_off
from moothall.games.thrones.modules.night_king.module import (
    DEAD,
    KING,
    WALKER,
    WALL,
    Fight,
    Options,
    Party,
    Report,
    module,
)
from moothall.games.thrones.modules.night_king.printed import draw_vassal_cards, one_card
from moothall.games.thrones.modules.night_king.watch import lord_commander, men, take_men
from moothall.games.thrones.pieces import BLADE
from moothall.games.thrones.play import FAVOURED, Thrones
from moothall.games.thrones.state import Combat, Side
from moothall.games.thrones.steps.march import ENCOUNTER
from moothall.games.thrones.units import destroy

add_causes(
    module,
    {
        "fighting-the-dead": ("against the dead", 66),
        "the-living": ("the living", 66),
        "the-reserve": ("the Watch", 67),
        "slain-by-the-dead": ("the dead", 68),
        "by-dragonglass": ("dragonglass or Valyrian steel", 72),
    },
)


@module.event("{house} attacks {foes} in {area}.", "night-king.60", "major")
class HordeAttacked(Event, frozen=True):
    house: str
    foes: tuple[str, ...]
    area: str


@module.event("{commander} sends {men} from the Wall to fight for {house}.", "night-king.67")
class ReserveCommitted(Event, frozen=True):
    commander: str
    house: str
    men: tuple[str, ...]


@module.event("{house} plays {card} against the dead.", "night-king.66")
class CardDrawn(Event, frozen=True):
    house: str
    card: str


@module.event("{who} turn up {card} from the Tides of Battle.", "night-king.65")
class TideTurned(Event, frozen=True):
    who: str
    card: str


@module.event(rule="night-king.71", weight="major")
class DeadBeaten(Event, frozen=True):
    house: str
    area: str
    own: int
    against: int

    def sentence(self, words: Words) -> str:
        tie = ", since the living win ties" if self.own == self.against else ""
        return self.say(words, "{house} beats the dead in {area}, {own} to {against}" + tie + ".")


@module.event("The dead beat {house} in {area}, {against} to {own}.", "night-king.68", "major")
class LivingBeaten(Event, frozen=True):
    house: str
    area: str
    own: int
    against: int


@module.event(rule="night-king.71")
class HordeFell(Event, frozen=True):
    area: str

    def sentence(self, words: Words) -> str:
        return f"The horde {where(words, self.area)} falls, and will rise when the dead next march."


def where(words: Words, place: str) -> str:
    return f"{'at' if place == WALL else 'in'} {words.name(place)}"


def foes(walkers: int, king: bool) -> tuple[str, ...]:
    return (KING,) * king + (WALKER,) * walkers


def own_strength(game: Thrones, fight: Fight) -> Total:
    """Modules count their bonuses as for a combat, against an opponent that has nothing."""
    side, nobody = fight.side, Side(DEAD, fight.side.area, None if fight.side.attacking else fight.lair)
    game.state.combat = Combat(side, nobody) if side.attacking else Combat(nobody, side)
    try:
        terms = [term for term in STRENGTH.total(game, side).terms if term.part != "card"]
    finally:
        game.state.combat = None
    return summed(terms + [Term(game.rules[HOUSE_CARDS][card].strength, card) for card in side.cards])


def dead_strength(game: Thrones, fight: Fight) -> Total:
    return horde_strength(game, fight.walkers, fight.king, fight.dead_tide)


def lead(game: Thrones, fight: Fight) -> int:
    """The house wins if this is not negative."""
    return own_strength(game, fight).value - dead_strength(game, fight).value


def can_slay(game: Thrones, fight: Fight) -> bool:
    return fight.king and armed(game, fight.side.house)


def _show(game: Thrones, fight: Fight) -> Report:
    side = fight.side
    living = Party(side.house, own_strength(game, fight), next(iter(side.cards), None), fight.own_tide)
    dead = Party(DEAD, dead_strength(game, fight), tide=fight.dead_tide)
    attacker, defender = (living, dead) if side.attacking else (dead, living)
    report = module.state(game).report = Report(side.area, attacker, defender, game.state.round)
    return report


@module.changes(FAVOURED)
def the_living_stand_together(game: Thrones, houses: list[str], house: str) -> list[str] | None:
    fight = module.state(game).fight
    return [*houses, fight.side.house] if fight else None


async def _call_for_support(game: Thrones, fight: Fight) -> None:
    side = fight.side
    offers = supporters(game, side.area, [side.house])
    for house in game.turn_order:
        _show(game, fight)
        declared = await ask_for_support(game, house, side.area, offers)
        side.support += [area for area, backed in declared.items() if backed]


@module.question(
    "How many men of the Watch does {house} send to {fighter} in {area}? Each adds 1, and is then gone.",
    "night-king.67",
    "committing the reserve",
)
def commit_reserve(game: Thrones, house: str, fighter: str, area: str) -> Form[int]:
    return Amount(0, min(game.options(Options).reserve, len(men(game))), "Men")


async def _call_the_reserve(game: Thrones, fight: Fight) -> None:
    side, commander = fight.side, lord_commander(game)
    _show(game, fight)
    if men(game) and (sent := take_men(game, await commit_reserve(game, commander, side.house, side.area))):
        side.boosts.append(Term(len(sent), "the-reserve", sent))
        game.announce(ReserveCommitted(commander, side.house, sent))


@module.question(
    "Which house card does {house} play against the dead in {area}? Only its strength and icons count.",
    "night-king.66",
    "fighting the dead",
)
def fight_card(game: Thrones, house: str, area: str, cards: list[str]) -> Form[str]:
    return one_card(game, cards)


async def _play_a_card(game: Thrones, fight: Fight) -> None:
    side, house = fight.side, fight.side.house
    refill(game, house, [])
    own = game.state.houses[house].hand
    _show(game, fight)
    if cards := list(own) if house in game.players else draw_vassal_cards(game):
        side.cards.append(card := await fight_card(game, house, side.area, cards))
        game.announce(CardDrawn(house, card))
        if card in own and house in game.players:
            discard(game, house, [card], "fighting-the-dead")


def _turn_the_tides(game: Thrones, fight: Fight) -> None:
    fight.dead_tide = draw_tide(game, DEAD)
    game.announce(TideTurned(DEAD, fight.dead_tide))
    if TIDES in game.rules.setup.modules:
        fight.own_tide = draw_tide(game, "the-living")
        fight.side.boosts.append(Term(CARDS[fight.own_tide].strength, TIDES))
        game.announce(TideTurned("the-living", fight.own_tide))


@module.question(
    "Does {house} use the Valyrian Steel Blade for +1 against the dead?",
    "night-king.66",
    "weighing the Blade",
)
def wield(game: Thrones, house: str) -> Form[bool]:
    return yes_or_no()


async def _offer_the_blade(game: Thrones, fight: Fight) -> None:
    _show(game, fight)
    master = game.master(fight.side.house)
    if ready_holder(game, BLADE) == master and await wield(game, master):
        game.state.used_tokens.append(BLADE)
        fight.side.boosts.append(Term(1, BLADE))
        game.announce(BladeUsed(master))


def _icons(game: Thrones, fight: Fight) -> tuple[int, int]:
    """The house's swords and fortifications."""
    cards = [game.rules[HOUSE_CARDS][card] for card in fight.side.cards]
    icon = CARDS[fight.own_tide].icon if fight.own_tide else ""
    swords = sum(card.swords for card in cards) + (icon == "sword")
    return swords, sum(card.fortifications for card in cards) + (icon == "fortification")


def fall(game: Thrones, area: str) -> None:
    topple(game, area)
    if horde_in(game, area).size or module.state(game).king == area:
        game.announce(HordeFell(area))


def _triumph(game: Thrones, fight: Fight, margin: int) -> None:
    house = fight.side.house
    if armed(game, house):
        count = min(max(1, margin + _icons(game, fight)[0]), fight.walkers)
        destroy_walkers(game, fight.lair, count, "by-dragonglass")
    if can_slay(game, fight) and margin >= game.options(Options).king_margin:
        conclude(game, "slain", house=house, area=fight.side.area)
    fall(game, fight.lair)


@module.question("Where does {house} retreat to from the dead in {area}?", "night-king.68", "retreating")
def give_ground(game: Thrones, house: str, area: str, options: list[str]) -> Form[str]:
    return OneOf(options, "area", "Retreat to")


async def _defeat(game: Thrones, fight: Fight) -> None:
    side, house, area = fight.side, fight.side.house, fight.side.area
    await lose_the_helpless(game, side)
    deadly = fight.dead_tide is not None and CARDS[fight.dead_tide].icon in ("sword", "skull")
    if (count := min(1 + deadly - _icons(game, fight)[1], len(in_combat(game, side)))) > 0:
        await destroy(
            game, await casualties(game, house, area, count, "slain-by-the-dead"), "slain-by-the-dead"
        )
    await cut_off(game, side)
    to = side.origin
    if to is None and game.units_of(house, area):
        elsewhere = [other for other in refuges(game, house, area) if other != fight.lair]
        if options := cheapest(game, house, area, elsewhere):
            to = await give_ground(game, house, area, options)
    await fall_back(game, house, area, to)


async def fight_the_dead(game: Thrones, fight: Fight) -> bool:
    """Gives whether the house won. A horde that wins has not moved yet."""
    state, side = module.state(game), fight.side
    state.fight = fight
    await _call_for_support(game, fight)
    await _call_the_reserve(game, fight)
    await _play_a_card(game, fight)
    _turn_the_tides(game, fight)
    await _offer_the_blade(game, fight)
    report, own, against = _show(game, fight), own_strength(game, fight), dead_strength(game, fight)
    game.announce(StrengthCounted(side.house, own, *_icons(game, fight)))
    if won := own.value >= against.value:
        report.winner = side.house
        game.announce(DeadBeaten(side.house, side.area, own.value, against.value))
        _triumph(game, fight, own.value - against.value)
    else:
        report.winner = DEAD
        game.announce(LivingBeaten(side.house, side.area, own.value, against.value))
        await _defeat(game, fight)
    state.fight = None
    return won


@module.at(ENCOUNTER)
async def attack_a_horde(game: Thrones, house: str, origin: str, area: str) -> None:
    walkers, king = horde_in(game, area).standing, king_stands_in(game, area)
    if walkers or king:
        game.announce(HordeAttacked(house, foes(walkers, king), area))
        side = Side(house, area, origin, game.state.orders[origin].token)
        await fight_the_dead(game, Fight(side, area, walkers, king))
