"""Sets up any position of Houses and plays from it."""

from collections import defaultdict

import pytest

from moothall.atlas.colours import PALETTE
from moothall.engine import Luck, Match, Refusal, set_up
from moothall.games.houses.play import HEADS, TAILS
from moothall.games.houses.realm import empire
from moothall.games.houses.state import House, Peace
from moothall.games.houses.steps.turn import turn

WIN, FAIL = ([6] * 6, [1] * 6), ([1] * 6, [6] * 6)
EVENTS = ["death", "deed", "unrest", "dishonor", "edict"]
LANDS = list(empire().territories)


class Table:
    """`Table(A="zorich martial 6", B="olm dum count arch-marshal")` seats Houses in that order.

    A House is Shadowy unless another Trait is named. Coins fall tails unless a Court or event is asked for.
    """

    def __init__(self, options=None, *, offer="houses", modules=(), turn=1, seed="test", **houses):
        self.rules = set_up(offer, None, len(houses), modules, options)
        self.luck = Luck(seed)
        self.game = self.rules.game.play(self.rules, self.rules.blank_state())
        self.state.turn = turn - 1
        self.match = None
        for (name, sheet), seat, colour in zip(houses.items(), self.rules.seat_ids, PALETTE, strict=False):
            self.state.houses[name] = House(seat, colour, "shadowy")
            for word in sheet.split():
                self._give(name, word)

    def _give(self, name, word):
        house = self.state.houses[name]
        if word in self.game.realm.territories:
            self.state.holders[word] = name
        elif word in self.game.realm.titles:
            self.state.titles[word] = name
        elif word in ("viscount", "count", "duke"):
            house.rank = word
        elif word in ("martial", "industrious", "honorable", "prestigious"):
            house.trait = word
        else:
            house.prestige = int(word)

    @property
    def state(self):
        return (self.match.driver.game if getattr(self, "match", None) else self.game).state

    def at_peace(self, house, other, ends):
        self.state.peaces.append(Peace((house, other), ends))
        return self

    def married(self, house, other):
        self.state.marriages.append((house, other))
        return self

    def open(self, court=False, event=None, **lots):
        """Plays the next Opening. `lots` script other draws, by kind."""
        self.script = {"court": [HEADS if court else TAILS], "event": [HEADS if event else TAILS]}
        if event:
            self.script["fortune"] = [EVENTS.index(event) + 1]
        self.script |= {kind: [face] for kind, face in lots.items()}
        root = (self.match.driver.game if self.match else self.game).root
        root.flow.agenda[:] = self.rules.schedules[turn.name]
        self.match = Match.start(self.rules, self.luck, state=root, script=self.script, pause=turn().__eq__)
        self.outcomes = [self.match.opening]
        self.orders = defaultdict(dict)
        return self

    def order(self, house, **parts):
        if not self.match or not self.match.questions:
            self.open()
        self.orders[house].update(parts)
        return self

    def attack(self, house, target, aspect="military", bid=0, dice=WIN):
        orders = self.order(house).orders[house]
        orders.setdefault("attack", []).append(target)
        orders.setdefault("aspects", {})[target] = aspect
        orders.setdefault("bids", {})[target] = bid
        subject = f"{target}/{self.seat(house)}"
        self.script[f"attack/{subject}"], self.script[f"defence/{subject}"] = dice
        return self

    def pledge(self, house, **amounts):
        return self.order(house, defend=list(amounts), pledges=amounts)

    def swear(self, house, other, ends):
        for one, two in ((house, other), (other, house)):
            self.order(one).orders[one].setdefault("peace", []).append({"house": two, "ends": ends})
        return self

    def wed(self, house, other):
        return self.order(house, marry=other).order(other, marry=house)

    def resolve(self):
        if not self.match or not self.match.questions:
            self.open()
        for question in self.match.questions:
            self.answer(question.actor, self.orders[question.actor])
        return self

    def vote(self, **ballots):
        """Each ballot maps a motion to a vote, or to a vote and how many more to buy."""
        for question in self.match.questions:
            given = ballots.get(question.actor, {})
            votes = {key: vote if isinstance(vote, str) else vote[0] for key, vote in given.items()}
            extra = {key: vote[1] for key, vote in given.items() if not isinstance(vote, str)}
            self.answer(question.actor, {"votes": votes, "extra": extra})
        return self

    def seat(self, house):
        return self.state.houses[house].seat

    def question(self, house):
        return next(question for question in self.match.driver.asked if question.actor == house)

    def answer(self, house, answer):
        self.outcomes.append(self.match.answer(self.question(house).id, answer))

    def act(self, house, act, answer):
        self.outcomes.append(self.match.act(self.seat(house), f"houses.{act}", answer))
        return self

    def refuses(self, house, answer=None):
        """The rule under which the answer, or else the orders built so far, is refused."""
        with pytest.raises(Refusal) as refused:
            self.answer(house, self.orders[house] if answer is None else answer)
        return refused.value.rule

    @property
    def prestige(self):
        return {name: house.prestige for name, house in self.state.houses.items()}

    @property
    def ranks(self):
        return [house.rank for house in self.state.houses.values()]

    @property
    def peaces(self):
        return [(*peace.houses, peace.ends) for peace in self.state.peaces]

    @property
    def winners(self):
        ending = self.match.ending
        return ending and [name for name in self.state.houses if self.seat(name) in ending.winners]

    def events(self, kind):
        told = (told for outcome in self.outcomes for told in outcome.told)
        return [each.event for each in told if each.event.kind == f"houses.{kind}"]

    @property
    def rolled(self):
        """For each attack, the attacker's and the defender's number of dice and bonus."""
        sides = ((event.attacker, event.defender) for event in self.events("attacked"))
        return [tuple((len(side.dice), side.total - sum(side.dice)) for side in pair) for pair in sides]

    @property
    def draws(self):
        return [draw for outcome in self.outcomes for draw in outcome.draws]

    def log(self, *houses):
        seats = tuple(map(self.seat, houses))
        lines = (line for outcome in self.outcomes for line in outcome.entry(self.rules.words).lines)
        return [line.text for line in lines if line.reaches(seats)]
