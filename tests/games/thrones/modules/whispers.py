"""A table for Whispers of War, whose hands start empty. The tracks are listed in `battles`."""

from moothall.engine import Secret
from moothall.games.thrones.modules.whispers_of_war import module
from moothall.games.thrones.modules.whispers_of_war.cards import hand
from moothall.games.thrones.modules.whispers_of_war.free import planning_window
from moothall.games.thrones.modules.whispers_of_war.piles import give, lift
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.testing import Table, moving
from tests.games.thrones.battles import BLADE, HOUND, RODRICK, F

WHISPERS = "whispers-of-war"
# A card of each type that is never played unless it has an instruction.
INTEL, EQUIPMENT = "negotiations", "healer-supplies"


def ids(*names):
    return [f"whisper-{name}" for name in names]


def play(name, **choices):
    return {"card": f"whisper-{name}"} | ({"choices": choices} if choices else {})


class Court(Table):
    def __init__(self, *modules, players=6, scenario=None, bare=True, limit="type", **hands):
        options = {f"{WHISPERS}.dealt": 0, f"{WHISPERS}.limit": limit}
        super().__init__(players, [WHISPERS, *modules], options=options, scenario=scenario, bare=bare)
        self.state.used_tokens = [BLADE]
        for house, names in hands.items():
            cards = [lift(self.piles.deck, name).face for name in ids(*names.split())]
            give(self.game, house, cards, self.piles.hands)

    @property
    def piles(self):
        return module.state(self.game)

    def hand(self, house):
        return sorted(name.removeprefix("whisper-") for name in hand(self.game, house))

    def on_top(self, *names):
        self.piles.deck[:0] = [Secret(lift(self.piles.deck, name).face) for name in ids(*names)]
        return self

    def instruct(self, house, name, /, **setting):
        self.run()
        self.match.act(house, f"{WHISPERS}.play-{name}", setting)
        return self

    def plays(self, **cards):
        """Answers the open window for each house that is asked, passing unless told otherwise."""
        assert set(cards) <= {house for house, _ in self.asked}
        for house, _ in self.asked:
            given = cards.get(house, [])
            self.answer(house, given if isinstance(given, list) else [given])
        return self

    def before_orders(self, **cards):
        self.run(planning_window())
        return self.plays(**cards)

    def offered(self, house):
        return [name.removeprefix("whisper-") for name in self.options(house)]

    def clash(self, attackers=(F,), defenders=(F,), area="blackwater", origin="stoney-sept", defense=None):
        """Lannister attacks Stark, up to the first question after support."""
        self.put("lannister", origin, *attackers, order="march")
        self.put("stark", area, *defenders, order=defense)
        self.start(origin, {area: attackers})
        while self.asked[0][1] in ("support", "refuse-support"):
            self.answer(self.asked[0][0], self.question(self.asked[0][0]).form.default())
        return self

    def start(self, origin, moves, *riders):
        self.run(marches())
        self.play_defaults(until="march")
        move = moving(origin, moves)
        self.answer(
            self.state.orders[origin].house, {"answer": move, "whispers": list(riders)} if riders else move
        )
        return self

    def cards(self, lannister=HOUND, stark=RODRICK):
        """By default a 2 against a 1, each with two fortifications and no text."""
        self.play_defaults(until="house-card")
        self.answer("lannister", lannister)
        self.answer("stark", stark)
        return self

    def fought(self, **cards):
        self.cards(**cards).play_defaults()
        return self
