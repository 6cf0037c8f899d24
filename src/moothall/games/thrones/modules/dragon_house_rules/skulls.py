"""Skulls that kill house cards, and fighting on with none."""

from moothall.games.thrones.combat.fight import COMBAT_ENDED
from moothall.games.thrones.combat.playing import BEFORE_CARDS
from moothall.games.thrones.common.cards.thin_hands import DOOMED, SKULLS, own_cards, thin_hands
from moothall.games.thrones.hands import remove_from_game
from moothall.games.thrones.modules.dragon_house_rules.module import Options, module
from moothall.games.thrones.modules.vassals.cards import DRAWS
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side

deadly = module.rule("deadly", lambda game: game.options(Options).deadly_skulls)
deadly.include(thin_hands)


def marked(game: Thrones, side: Side) -> list[str]:
    return own_cards(game, side) if game.opponent(side).house in SKULLS.apply(game, []) else []


@deadly.changes(DOOMED)
def marked_for_death(game: Thrones, cards: list[str]) -> list[str]:
    return cards + [card for side in game.combat.sides for card in marked(game, side)]


@deadly.at(COMBAT_ENDED, priority=-1)
def bury_the_dead(game: Thrones) -> None:
    module.state(game).cardless = []
    for side in game.combat.sides:
        for card in marked(game, side):
            remove_from_game(game, side.house, card, "deadly-skull")


@deadly.at(BEFORE_CARDS, priority=-1)
def no_card_left(game: Thrones, side: Side) -> None:
    own = game.state.houses[side.house]
    if side.house in game.players and not own.hand and not own.discards:
        module.state(game).cardless.append(side.house)


@deadly.changes(DRAWS)
def vassal_cards_instead(game: Thrones, count: int, house: str) -> int | None:
    return game.options(Options).vassal_cards if house in module.state(game).cardless else None
