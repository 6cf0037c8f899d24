"""The parts of a recorded position that the expansions add."""

from moothall.engine import Secret, face_down
from moothall.games.thrones.expansions.feast.rules import rules as feast
from moothall.games.thrones.expansions.mother.rules import essos
from moothall.games.thrones.modules.iron_bank.module import Improvement
from moothall.games.thrones.modules.iron_bank.module import module as bank
from moothall.games.thrones.modules.vassals import module as vassals

IMPROVEMENTS = {"castle": "castle_change", "barrels": "extra_supply", "crowns": "extra_power"}


class Vassals:
    def describe(self, game, position):
        for house, commander in vassals.state(game).commanders.items():
            supply = position["houses"][house]["supply"]
            position["houses"][house] = {"supply": supply, "vassal": True, "commander": commander}

    def load(self, game, position):
        houses = position["houses"].items()
        vassals.state(game).commanders = {
            name: house["commander"] for name, house in houses if "vassal" in house
        }


class Bank:
    """We put an unsold loan face up under the deck, where a record has a discard pile."""

    def describe(self, game, position):
        state = bank.state(game)
        draw, discard = (
            [card.face for card in state.deck if card.known_to(()) == up] for up in (False, True)
        )
        position["bank"] = {"slots": state.slots, "draw": draw, "discard": discard}
        for house in game.players:
            position["houses"][house]["loans"] = state.loans.get(house, [])
        for change in state.improvements:
            for ours, theirs in IMPROVEMENTS.items():
                if amount := getattr(change, ours):
                    area = position["areas"].setdefault(change.area, {})
                    area[theirs] = area.get(theirs, 0) + amount

    def load(self, game, position):
        state, recorded = bank.state(game), position["bank"]
        state.slots = list(recorded["slots"])
        state.deck = face_down(recorded["draw"]) + [Secret(card, ("*",)) for card in recorded["discard"]]
        state.loans = {house: list(position["houses"][house]["loans"]) for house in game.players}
        state.improvements = [
            Improvement(area, **{ours: fields[theirs]})
            for area, fields in position["areas"].items()
            for ours, theirs in IMPROVEMENTS.items()
            if theirs in fields
        ]
        game.redraw()


class Essos:
    def describe(self, game, position):
        state = essos.state(game)
        position["dragons"] = {"strength": state.dragon_strength, "tokens_on_rounds": state.strength_tokens}
        position["houses"]["targaryen"]["loyalty"] = state.collected
        for area, count in state.loyalty.items():
            position["areas"].setdefault(area, {})["loyalty"] = count

    def load(self, game, position):
        state = essos.state(game)
        state.collected = position["houses"]["targaryen"]["loyalty"]
        state.loyalty = {
            area: fields["loyalty"] for area, fields in position["areas"].items() if "loyalty" in fields
        }
        load_dragons(game, position)


def load_dragons(game, position):
    state, dragons = essos.state(game), position["dragons"]
    state.dragon_strength, state.strength_tokens = dragons["strength"], list(dragons["tokens_on_rounds"])


class Feast:
    def describe(self, game, position):
        state = feast.state(game)
        position["objective_deck"] = [card.face for card in state.deck]
        for house, hand in state.hands.items():
            objectives = [card.face for card in hand]
            position["houses"][house] |= {"objectives": objectives, "scored_objectives": state.scored[house]}

    def load(self, game, position):
        state = feast.state(game)
        state.deck = face_down(position["objective_deck"])
        for name, house in position["houses"].items():
            state.points[name], state.scored[name] = house["score"], list(house["scored_objectives"])
            state.hands[name] = [Secret(card, (name,)) for card in house["objectives"]]


def stack_objectives(game, cards):
    """A record lists the objectives drawn, not the order of their deck."""
    feast.state(game).deck.sort(key=lambda card: cards.index(card.face) if card.face in cards else len(cards))


PARTS = {vassals: Vassals(), bank: Bank(), essos: Essos(), feast: Feast()}


def parts_in_play(game):
    return [part for module, part in PARTS.items() if module in game.rules.modules]
