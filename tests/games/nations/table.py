"""Sets up any position of Nations on the reference map, and plays from it."""

import re
from collections import defaultdict

import pytest

from moothall.atlas.colours import PALETTE
from moothall.atlas.heraldry import BANNERS
from moothall.engine import Luck, Match, Refusal, set_up
from moothall.games.nations import strength
from moothall.games.nations.effects import total
from moothall.games.nations.state import Nation, Province
from moothall.games.nations.steps.turn import turn, upkeep
from moothall.games.nations.tables import with_built

WIN, LOSE, DRAW = (6, 1), (1, 6), (3, 3)
EVENTS = ["outbreak", "earthquake", "emigration", "wise-man", "immigration"]


class Table:
    """`Table(A="*20:3 21+temple horde drill", B="29:1 npc")` seats Nations in that order.

    A star marks the Capital, a colon the Armies, and a plus what else is there. Unless it says otherwise
    a Nation is a Monarchy of VARRUN that knows nothing and has lost its Capital.
    """

    def __init__(self, options=None, *, turn=1, files=None, **nations):
        npcs = sum("npc" in sheet.split() for sheet in nations.values())
        options = {"npc_count": npcs} | (options or {})
        self.rules = set_up("nations", "reference", len(nations) - npcs, (), options, files)
        self.game = self.rules.game.play(self.rules, self.rules.blank_state())
        self.state.turn = turn
        self.state.provinces = {key: Province() for key in self.game.land.terrain}
        self.match, self.outcomes, self.orders, self.script = None, [], defaultdict(dict), {}
        for (name, sheet), seat, colour in zip(nations.items(), BANNERS, PALETTE, strict=False):
            self.state.nations[name] = Nation(seat, colour, "monarchy", "small", "varrun", [], [], "1")
            for word in sheet.split():
                self._give(name, word)

    def _give(self, name, word):
        nation = self.state.nations[name]
        if found := re.fullmatch(r"(\*?)(\d+)(?::(\d+))?(.*)", word):
            province = self[found[2]]
            province.owner, province.armies = name, int(found[3] or 0)
            nation.capital = found[2] if found[1] else nation.capital
            for thing in found[4].split("+")[1:]:
                if thing in ("populous", "infected"):
                    setattr(province, thing, True)
                else:
                    province.improvements = with_built(province.improvements, thing)
        elif word == "npc":
            nation.npc = True
        elif (kind := self.game.lore[word].kind) in ("trait", "technology"):
            (nation.traits if kind == "trait" else nation.technologies).append(word)
        else:
            setattr(nation, kind, word)

    @property
    def state(self):
        return self.game.state

    def __getitem__(self, key):
        return self.state.nations.get(key) or self.state.provinces[str(key)]

    def _run(self, steps):
        self.game.flow.agenda[:] = steps
        self.match = Match.start(
            self.rules, Luck("test"), state=self.game.root, script=self.script, pause=turn().__eq__
        )
        self.game = self.match.driver.game
        self.outcomes.append(self.match.opening)
        return self

    def upkeep(self, event=None, **draws):
        """Plays the next Upkeep alone. `plague_20=4` scripts a draw by its kind and subject."""
        self.script = {"event": [3 if event else 6], "fortune": [EVENTS.index(event) + 1] if event else []}
        for name, faces in draws.items():
            self.script[name.replace("_", "/")] = faces if isinstance(faces, list) else [faces]
        return self._run([upkeep()])

    def open(self):
        """Calls for orders, with no Upkeep before them."""
        if not (self.match and self.match.questions):
            self.script = {"event": [6]}
            self.game.flow.dice.used.clear()
            self._run(self.rules.schedules[turn.name][1:])
        return self

    def order(self, nation, **parts):
        self.open().orders[nation].update(parts)
        return self

    def build(self, nation, *builds):
        """Each is such as "temple 20"."""
        return self.order(nation, build=[dict(zip(("what", "in"), b.split(), strict=True)) for b in builds])

    def move(self, nation, origin, target, armies, *rounds):
        """`rounds` are the dice of its battle, the attacker's first."""
        move = {"from": str(origin), "to": str(target), "armies": armies}
        self.open().orders[nation].setdefault("move", []).append(move)
        for kind, faces in zip(("attack", "defence"), zip(*rounds, strict=True), strict=False):
            self.script[f"{kind}/{target}/{self[nation].banner}"] = faces
        return self

    def question(self, nation):
        return next(question for question in self.open().match.driver.asked if question.actor == nation)

    def answer(self, nation, answer):
        self.outcomes.append(self.match.answer(self.question(nation).id, answer))

    def resolve(self):
        for question in self.open().match.questions:
            self.answer(question.actor, self.orders.pop(question.actor, {}))
        return self

    def refuses(self, nation):
        """The rule under which the orders built so far are refused."""
        with pytest.raises(Refusal) as refused:
            self.answer(nation, self.orders.pop(nation))
        return refused.value.rule

    def held(self, *keys):
        return [(self[key].owner, self[key].armies) for key in keys]

    def limit(self, nation="A"):
        return strength.limit(self.game, nation)

    def points(self, nation="A"):
        return strength.research_points(self.game, nation)

    def defence(self, key, attacker="B"):
        return total(strength.defence_terms(self.game, str(key), attacker))

    def events(self, kind):
        told = (told for outcome in self.outcomes for told in outcome.told)
        return [each.event for each in told if each.event.kind == f"nations.{kind}"]

    @property
    def log(self):
        return [line.text for outcome in self.outcomes for line in outcome.entry(self.rules.words).lines]

    @property
    def winners(self):
        return self.match.ending and list(self.events("game-ended")[0].winners)


def case(rules, *values):
    """A parametrized case that cites one rule, or a list of them."""
    rules = [rules] if isinstance(rules, str) else rules
    return pytest.param(*values, marks=pytest.mark.rule(*rules), id=rules[0])
