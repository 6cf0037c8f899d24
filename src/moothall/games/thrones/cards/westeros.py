"""The three Westeros decks."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from moothall.engine import NAMES, Event, Rule, Tally, Term, Words
from moothall.engine.forms import Form, OneOf
from moothall.games.thrones.base import base
from moothall.games.thrones.bidding import clash_of_kings
from moothall.games.thrones.muster import muster_all
from moothall.games.thrones.pieces import BLADE, CONSOLIDATE, DEFENSE, RAID, RAVEN, SUPPORT, THRONE
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import gain_power
from moothall.games.thrones.steps.consolidate import blockaded
from moothall.games.thrones.steps.westeros import WESTEROS_CARDS, WESTEROS_DECKS, WesterosCard
from moothall.games.thrones.supply import recount_all
from moothall.games.thrones.units import ships_in
from moothall.games.thrones.wildlings import wildling_attack

Effect = Callable[[Thrones], None]

INCOME: Tally[Thrones, [str, bool]] = Tally(
    "income", "The power a house collects, with or without its ports."
)


@base.event(rule="T.westeros.20")
class Decreed(Event, frozen=True):
    house: str
    card: str
    option: str | None

    def sentence(self, words: Words) -> str:
        return self.say(words, "{house} chooses {option}." if self.option else "{house} lets {card} pass.")


@base.question("{card}: what does {house} choose for everyone?", "T.westeros.20", "ruling on a Westeros card")
def decree(game: Thrones, house: str, card: str, options: tuple[str | None, ...]) -> Form[str | None]:
    return OneOf(options, decline="Nothing happens")


def chosen_by(
    token: str, card: str, effects: Mapping[str, Effect], may_pass: bool = True
) -> Callable[[Thrones], Awaitable[None]]:
    """The token's holder picks one of the effects."""

    async def resolve(game: Thrones) -> None:
        if house := game.holder(token):
            option = await decree(game, house, card, (*effects, None) if may_pass else (*effects,))
            game.announce(Decreed(house, card, option))
            if option:
                effects[option](game)

    return resolve


def ban(orders: str) -> Effect:
    return lambda game: game.state.banned.append(orders)


@base.adds_to(INCOME, "base")
def crowns_and_trade(game: Thrones, house: str, with_ports: bool) -> list[Term]:
    crowns = sum(game.board.areas[area].crowns for area in game.lands_of(house))
    ports = [port.id for port in game.board.ports if with_ports and ships_in(game, house, port.id)]
    return [Term(crowns, "crowns"), *(Term(1, port) for port in ports if not blockaded(game, port, house))]


def collect_power(game: Thrones, with_ports: bool) -> None:
    cause = "game-of-thrones" if with_ports else "crowns"
    for house in game.turn_order:
        gain_power(game, house, INCOME.total(game, house, with_ports).value, cause)


def attack_at_current_threat(game: Thrones) -> None:
    if game.state.threat is not None:
        game.next(wildling_attack(game.state.threat, None))


def banning(name: str, rule: str, orders: str, called: str) -> WesterosCard:
    return WesterosCard(
        name, rule, f"No {called} order may be placed this round.", ban(orders), wildling=True
    )


def add_westeros_cards(rule: Rule, cards: dict[str, WesterosCard]) -> None:
    rule.register(WESTEROS_CARDS, cards)
    rule.register(NAMES, {name: card.name for name, card in cards.items()})


add_westeros_cards(
    base,
    {
        "winter-is-coming": WesterosCard(
            "Winter is Coming", "T.westeros.4", "This deck is shuffled with its discards.", reshuffles=True
        ),
        "last-days-of-summer": WesterosCard(
            "Last Days of Summer", "T.westeros.6", "No effect.", wildling=True
        ),
        "supply": WesterosCard("Supply", "T.westeros.7", "All houses recount their barrels.", recount_all),
        "mustering": WesterosCard(
            "Mustering", "T.westeros.8", "All houses muster in their castles.", muster_all
        ),
        "a-throne-of-blades": WesterosCard(
            "A Throne of Blades",
            "T.westeros.9",
            "The Iron Throne's holder picks Mustering, Supply or nothing.",
            chosen_by(THRONE, "a-throne-of-blades", {"mustering": muster_all, "supply": recount_all}),
            wildling=True,
        ),
        "clash-of-kings": WesterosCard(
            "Clash of Kings", "T.westeros.10", "The influence tracks are auctioned.", clash_of_kings
        ),
        "game-of-thrones": WesterosCard(
            "Game of Thrones",
            "T.westeros.11",
            "Each house gains 1 power for each of its crowns and trading ports.",
            partial(collect_power, with_ports=True),
        ),
        "dark-wings-dark-words": WesterosCard(
            "Dark Wings, Dark Words",
            "T.westeros.12",
            "The Raven's holder picks power from crowns, a Clash of Kings or nothing.",
            chosen_by(
                RAVEN,
                "dark-wings-dark-words",
                {"collect-power": partial(collect_power, with_ports=False), "clash-of-kings": clash_of_kings},
            ),
            wildling=True,
        ),
        "wildlings-attack": WesterosCard(
            "Wildlings Attack", "T.westeros.13", "They come at the current threat.", attack_at_current_threat
        ),
        "put-to-the-sword": WesterosCard(
            "Put to the Sword",
            "T.westeros.14",
            "The Blade's holder bans Defense, bans March +1 or bans nothing.",
            chosen_by(
                BLADE,
                "put-to-the-sword",
                {"ban-defense": ban(DEFENSE), "ban-march-plus-one": ban("march-plus-one")},
            ),
        ),
        "sea-of-storms": banning("Sea of Storms", "T.westeros.15", RAID, "Raid"),
        "rains-of-autumn": banning("Rains of Autumn", "T.westeros.16", "march-plus-one", "March +1"),
        "feast-for-crows": banning("Feast for Crows", "T.westeros.17", CONSOLIDATE, "Consolidate Power"),
        "web-of-lies": banning("Web of Lies", "T.westeros.18", SUPPORT, "Support"),
        "storm-of-swords": banning("Storm of Swords", "T.westeros.19", DEFENSE, "Defense"),
    },
)
base.register(
    WESTEROS_DECKS,
    {
        "westeros-1": {
            "supply": 3,
            "mustering": 3,
            "a-throne-of-blades": 2,
            "last-days-of-summer": 1,
            "winter-is-coming": 1,
        },
        "westeros-2": {
            "game-of-thrones": 3,
            "clash-of-kings": 3,
            "dark-wings-dark-words": 2,
            "last-days-of-summer": 1,
            "winter-is-coming": 1,
        },
        "westeros-3": {
            "wildlings-attack": 3,
            "put-to-the-sword": 2,
            "storm-of-swords": 1,
            "rains-of-autumn": 1,
            "sea-of-storms": 1,
            "web-of-lies": 1,
            "feast-for-crows": 1,
        },
    },
)
base.register(
    NAMES,
    {
        "westeros-1": "deck I",
        "westeros-2": "deck II",
        "westeros-3": "deck III",
        "collect-power": "power from crowns",
        "ban-defense": "a ban on Defense",
        "ban-march-plus-one": "a ban on March +1",
    },
)
