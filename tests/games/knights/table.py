"""A campaign for tests, in which every die is entered by hand."""

import pytest

from moothall.engine import Luck, Match, Refusal, set_up
from moothall.engine.checks import check_match
from moothall.games.knights import stock
from moothall.games.knights.characters import Profile
from moothall.games.knights.company.cast import enter, give_steed
from moothall.games.knights.standing import armour, exposure

ONE, TWO = "player-1", "player-2"


class Table:
    """`sizes` are those of the dice that the last act rolled, and `said` is what it told."""

    def __init__(self, players=4, **options):
        self.match = Match.start(set_up("knights", players=players, options=options), Luck("tests"))
        self.state.real_dice = True
        self.sizes, self.said, self.lines = [], "", ()

    @property
    def game(self):
        return self.match.driver.game

    @property
    def state(self):
        return self.game.state

    def __getitem__(self, name):
        return self.game.cast[name]

    def add(self, name, profile="Commoner", side="foes", holds=(), **fields):
        profile = stock.PROFILES[profile] if isinstance(profile, str) else profile
        who = enter(self.game, profile, name, side)
        if holds:
            who.gear = [stock.item(each, used=True) for each in holds]
        for key, value in fields.items():
            if key in ("vig", "fin", "cha", "guard"):
                who.score(key).now = who.score(key).most = value
            else:
                setattr(who, key, value)
        return who

    def knight(self, name="Ada", holds=("Sword", "Shield", "Mail"), player=ONE, kind="knight", **fields):
        """With 12 in each Virtue and 4 GD."""
        fields = {"traits": ["Bold", "Hardy"], "skills": ["Riding", "Song"]} | fields
        return self.add(name, Profile(name, kind, (12, 12, 12), 4), "company", holds, player=player, **fields)

    def mounted(self, who, breed="Charger"):
        give_steed(self.game, who, breed)
        who.rides = f"{who.name}’s {breed.lower()}"
        return self[who.rides]

    def do(self, act, *dice, seat="referee", **answer):
        """Fails unless the act rolls exactly as many dice as are given."""
        self.match.driver.run()
        outcome = self.match.act(seat, f"knights.{act}", answer, dice=dice)
        assert len(outcome.draws) == len(dice), outcome.draws
        self.sizes = [draw.size for draw in outcome.draws]
        self.lines = outcome.entry(self.match.rules.words).lines
        self.said = " ".join(line.text for line in self.lines if line.kind.startswith("knights."))
        check_match(self.match, ONE, deep=False)
        return self.sizes

    def refused(self, act, *dice, seat="referee", **answer):
        self.match.driver.run()
        with pytest.raises(Refusal) as refusal:
            self.match.copy().act(seat, f"knights.{act}", answer, dice=dice)
        return str(refusal.value)

    def offers(self, act, seat="referee"):
        return self.match.rules.acts[f"knights.{act}"].offer(self.game, seat) is not None

    def fight(self, *dice, opening="even"):
        """Everyone but the steeds takes part."""
        fighters = [who.id for who in self.game.living if who.kind != "steed"]
        return self.do("start-combat", *dice, opening=opening, fighters=fighters)

    def attack(self, who, target, *dice, **how):
        return self.do("attack", *dice, who=who, target=target, **how)

    def next_round(self):
        self.do("end-turn")
        self.do("end-turn")

    def armour(self, name):
        return armour(self.game, self[name])

    def exposure(self, name):
        return exposure(self[name])

    def left(self, name):
        return self[name].guard.now, self[name].vig.now


def skirmish(holds=("Sword", "Shield", "Mail"), opening="even", **options):
    """Ada against an Ogre with an axe, 30 GD and no Armour."""
    table = Table(**options)
    table.knight(holds=holds)
    table.add("Ogre", holds=["Axe"], guard=30)
    table.fight(opening=opening)
    return table
