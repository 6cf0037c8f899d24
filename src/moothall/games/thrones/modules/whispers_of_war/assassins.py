"""Assassination."""

from typing import Any

from moothall.engine import NAMES
from moothall.engine.forms import Depends, Form, Group, Json, OneOf, SomeOf
from moothall.games.thrones.combat.playing import cast_aside, play_card, playable
from moothall.games.thrones.hands import HOUSE_CARDS, CardsDiscarded, refill
from moothall.games.thrones.modules.whispers_of_war.cards import (
    Fields,
    card,
    hand,
)
from moothall.games.thrones.modules.whispers_of_war.combat import any_house, combatants, meant, opponent_of
from moothall.games.thrones.modules.whispers_of_war.dagger import dagger_is_ready, draw_the_dagger
from moothall.games.thrones.modules.whispers_of_war.module import Play, Shown, module, rule
from moothall.games.thrones.modules.whispers_of_war.playing import (
    dagger,
)
from moothall.games.thrones.play import Thrones

assassination = card("assassination")

PLAINLY, STAB = "another-is-played", "with-the-dagger"
module.register(NAMES, {PLAINLY: "without the Dagger", STAB: "with the Dagger"})


@assassination.offers
def a_revealed_card(game: Thrones, house: str) -> Fields | None:
    victims = [other for other in combatants(game, house) if game.combat.side_of(other).cards]
    opponent, state = opponent_of(game, house), module.state(game)
    coming = dagger.id in hand(game, house) or Shown(house, Play(dagger.id)) in state.showing
    armed = opponent and (dagger_is_ready(game, house) or coming)
    ways = {opponent.house: OneOf([STAB, PLAINLY], label="Strike")} if opponent and armed else {}
    return (
        {"house": OneOf(victims, "house", "Against"), "effect": Depends("house", ways)} if victims else None
    )


@assassination.is_set
def whom_to_wait_for(game: Thrones, house: str) -> Fields:
    def cards_of(*owners: str) -> Form[Any]:
        printed = game.rules[HOUSE_CARDS]
        held = (game.state.houses[owner] for owner in owners)
        decks = {
            (printed[name].deck, printed[name].house) for own in held for name in own.hand + own.discards
        }
        cards = [name for name, each in printed.items() if (each.deck, each.house) in decks or not each.house]
        return SomeOf(cards, 0, len(cards), "card-name", "Only if it plays")

    cases: dict[str | None, Form[Any]] = {other: cards_of(other) for other in game.state.houses}
    cases[None] = cards_of(*(other for other in game.state.houses if other != house))
    return {"house": any_house(game, house), "cards": Depends("house", cases)}


@assassination.reads
def is_it_the_one(game: Thrones, house: str, setting: Json) -> Json:
    victim, fields = meant(game, house, setting), a_revealed_card(game, house)
    if fields is None or victim is None or victim not in combatants(game, house):
        return None
    if setting.get("cards") and set(setting["cards"]).isdisjoint(game.combat.side_of(victim).cards):
        return None
    return Group(fields).complete({"house": victim})


@module.question(
    "{slain} is assassinated. Which card does {house} play instead?",
    rule(40),
    "choosing a house card",
    private=True,
)
def successor(game: Thrones, house: str, slain: str) -> Form[str]:
    return OneOf([name for name in playable(game, house) if name != slain], "card", "House card")


@assassination.does
async def strike_down_their_card(game: Thrones, house: str, play: Play) -> None:
    victim = game.combat.side_of(play.house)
    for slain in victim.cards[:1]:
        cast_aside(game, victim, slain)
        game.announce(CardsDiscarded(victim.house, (slain,), assassination.id))
        refill(game, victim.house, [slain])
        if play.effect == STAB and dagger_is_ready(game, house):
            draw_the_dagger(game, game.combat.side_of(house))
        elif any(name != slain for name in playable(game, victim.house)):
            play_card(game, victim, await successor(game, victim.house, slain))
