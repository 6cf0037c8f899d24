"""Plays one recorded game on our own agenda, pausing wherever the record has a position."""

import gzip
import json

from moothall import Luck, Match, set_up
from moothall.games.thrones.wildlings import MOST_THREAT
from tests.games.thrones.records.choices import Choices
from tests.games.thrones.records.facts import compare_facts
from tests.games.thrones.records.positions import comparable, load_position, position_of, unordered

ALIASES = {"redwyne-straights": "redwyne-straits"}

# Our step that begins each kind of recorded step, and the recorded field that is its argument.
OPENERS = {
    "thrones.advance-round": ("advance-round", None),
    "thrones.reveal-westeros-cards": ("westeros-draw", None),
    "thrones.attack-at-full-threat": ("wildling-attack", None),
    "thrones.westeros-card": ("westeros-card", "card"),
    "thrones.assign-orders": ("planning", None),
    "thrones.raid-turn": ("raid", "house"),
    "thrones.march-turn": ("march", "house"),
    "thrones.consolidate-turn": ("consolidate", "house"),
    "thrones.clean-up": ("clean-up", None),
}
REST_OF_PLANNING = ("thrones.reveal-orders", "thrones.use-raven")


def read_game(path):
    text = gzip.decompress(path.read_bytes()).decode()
    for theirs, ours in ALIASES.items():
        text = text.replace(f'"{theirs}"', f'"{ours}"')
    header, *steps = map(json.loads, text.splitlines())
    return header, steps


def script_for(step):
    script = {}
    for chance in step["chance"]:
        if chance["kind"] == "shuffle":
            deck = "wildlings" if chance["deck"] == "wildling" else chance["deck"]
            script.setdefault(f"shuffle/{deck}", []).append(chance["order"])
        elif chance["kind"] == "tides":
            script.setdefault("tides", [[]])[0].append(f"tides-{chance['card']}")
    return script


class Replay:
    def __init__(self, header):
        modules = ["tides-of-battle"] * header["tides_of_battle"]
        self.rules = set_up("thrones", header["scenario"], len(header["houses"]), modules)
        self.root = self.rules.blank_state()
        self.match = None
        self.events = []
        self.compared = 0

    @property
    def game(self):
        return self.match.driver.game

    def play(self, step):
        try:
            if step["kind"] == "game-end":
                self._end(step)
            elif step["differs"]:
                self._skip(step)
            else:
                self._compare(step)
        except Exception as error:
            error.add_note(f"In step {step['n']} ({step['kind']}).")
            raise

    def _opens_a_step(self, step):
        if step.name == "thrones.attack-at-full-threat":
            return self.root.of_thrones.threat == MOST_THREAT
        return step.name in OPENERS

    def _run(self, script=None, first=None):
        self.root.flow.dice.used.clear()
        self.match = Match.start(
            self.rules,
            Luck("record"),
            state=self.root,
            script=script,
            pause=lambda step: step is not first and self._opens_a_step(step),
        )
        self.events = [told.event for told in self.match.opening.told]

    def _next_is(self, step):
        """Checks that play has passed to the right house, or card."""
        ours = self.root.flow.agenda[0]
        if step["kind"] != "setup":
            kind, field = OPENERS[ours.name]
            assert (kind, ours.args) == (step["kind"], (step[field],) if field else ())
        return ours

    def _compare(self, step):
        self._run(script_for(step), self._next_is(step))
        choices = Choices(step)
        while self.match.questions:
            question = self.match.questions[0]
            outcome = self.match.answer(question.id, choices.answer(self.game, question))
            self.events += [told.event for told in outcome.told]
        choices.check_all_used()
        compare_facts(self.game, step, self.events)
        assert unordered(position_of(self.game)) == unordered(comparable(step["position"]))
        self.compared += 1

    def _skip(self, step):
        agenda = self.root.flow.agenda
        if step["kind"] == "setup":
            self._run()
        else:
            agenda.remove(self._next_is(step))
            agenda[:] = [
                ours for ours in agenda if step["kind"] != "planning" or ours.name not in REST_OF_PLANNING
            ]
        load_position(self.game, step["position"])
        self._run()

    def _end(self, step):
        (result,) = step["facts"]
        assert bool(self.match.ending) == (result["reason"] == "target-reached")
        # The last round's clean-up is not recorded.
        for name in () if self.match.ending else ("thrones.clean-up", "thrones.advance-round"):
            assert self.root.flow.agenda[0].name == name
            self._run(first=self.root.flow.agenda[0])
        assert list(self.events[-1].ranking) == result["ranking"]
        self.compared += 1
