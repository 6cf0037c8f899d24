"""Plays one recorded game on our own agenda, pausing wherever the record has a position."""

import gzip
import json

from moothall import Luck, Match, set_up
from moothall.games.thrones.wildlings import MOST_THREAT
from tests.games.thrones.records import expansion_choices  # noqa: F401
from tests.games.thrones.records.choices import Choices
from tests.games.thrones.records.expansion_positions import load_dragons, stack_objectives
from tests.games.thrones.records.facts import compare_facts
from tests.games.thrones.records.positions import comparable, load_position, position_of, unordered

ALIASES = {
    "redwyne-straights": "redwyne-straits",
    "mustering-affc": "mustering-ffc",
    "gray-worm": "grey-worm",
    "ser-daven-lannister": "daven-lannister",
    "rayder": "mance-rayder",
    "jaqen-h-ghar": "jaqen-hghar",
}
DECKS = {"wildling": "wildlings", "loan": "loans"}

# Our step that begins each kind of recorded step, and the recorded field that is its argument.
OPENERS = {
    "thrones.advance-round": ("advance-round", None),
    "thrones.reveal-westeros-cards": ("westeros-draw", None),
    "thrones.attack-at-full-threat": ("wildling-attack", None),
    "thrones.westeros-card": ("westeros-card", "card"),
    "thrones.planning-phase": ("planning", None),
    "thrones.raid-turn": ("raid", "house"),
    "thrones.march-turn": ("march", "house"),
    "thrones.consolidate-turn": ("consolidate", "house"),
    "objectives.update-supply": ("update-supply", None),
    "objectives.score-objectives": ("score-objectives", None),
    "thrones.clean-up": ("clean-up", None),
}


def read_game(path):
    text = gzip.decompress(path.read_bytes()).decode()
    for theirs, ours in ALIASES.items():
        text = text.replace(f'"{theirs}"', f'"{ours}"')
    header, *steps = map(json.loads, text.splitlines())
    return header, steps


def differs(step):
    """The rules by which a step may rightly come out otherwise: those it names, and one that it does not."""
    return step["differs"] + ["TX.vassalcard.5"] * any(map(_syrio_against_kevan, step["facts"]))


def _syrio_against_kevan(fact):
    """Footmen count 0 against Syrio Forel. The records let Ser Kevan Lannister raise them again to 1."""
    cards = [fact[side]["card"] for side in ("attacker", "defender") if fact["kind"] == "combat"]
    return cards == ["ser-kevan-lannister", "syrio-forel"]


def script_for(step, rules):
    """Fixes our dice to the step's chance events."""
    script, decks = {}, DECKS
    if rules.setup.scenario == "a-feast-for-crows":
        decks = DECKS | {"westeros-1": "westeros-1-ffc"}
    for chance in step["chance"]:
        match chance["kind"]:
            case "shuffle":
                if step["kind"] == "march":
                    # Rodrik the Reader shuffles all but the card that he puts on top.
                    chance = chance | {"order": chance["order"][1:]}
                script.setdefault(f"shuffle/{decks.get(chance['deck'], chance['deck'])}", []).append(
                    chance["order"]
                )
            case "tides":
                script.setdefault("tides", [[]])[0].append(f"tides-{chance['card']}")
            case "random-card":
                script.setdefault("jaqen", []).append([chance["card"]])
    return script


def drawn(step, kind, houses):
    """The cards dealt to each house, in the order in which we deal."""
    dealt = [chance for chance in step["chance"] if chance["kind"] == kind]
    return [
        card for house in houses for chance in dealt if chance["house"] == house for card in chance["cards"]
    ]


def rules_of(header):
    essos = "targaryen" in header["houses"]
    modules = ["tides-of-battle"] * header["tides_of_battle"] + ["dance-cards"] * (
        header["house_cards"] == "second"
    )
    options = {"vassals.houses": ",".join(header["vassals"])} if header["vassals"] else {}
    players = len(header["houses"]) - len(header["vassals"])
    return set_up("thrones", header["scenario"] + "-essos" * essos, players, modules, options)


class Replay:
    def __init__(self, header):
        self.rules = rules_of(header)
        self.dragons_differ = False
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
            elif differs(step):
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
            theirs = "consolidate" if step["kind"] == "iron-bank" else step["kind"]
            assert (kind, ours.args) == (theirs, (step[field],) if field else ())
        return ours

    def _compare(self, step):
        script, turn_order = script_for(step, self.rules), step["position"]["tracks"]["iron-throne"]
        script["shuffle/vassal-cards"] = [drawn(step, "vassal-hand", turn_order)]
        if objectives := drawn(step, "objectives", turn_order):
            script["shuffle/objectives"] = [objectives] * (step["kind"] == "setup")
            if self.match:
                stack_objectives(self.game, objectives)
        self._run(script, self._next_is(step))
        choices = Choices(step)
        while self.match.questions:
            question = self.match.questions[0]
            outcome = self.match.answer(question.id, choices.answer(self.game, question))
            self.events += [told.event for told in outcome.told]
        choices.check_all_used(self.events)
        compare_facts(self.game, step, self.events)
        self._allow_for_dragons(step)
        assert unordered(position_of(self.game)) == unordered(comparable(step["position"]))
        self.compared += 1

    def _allow_for_dragons(self, step):
        """TX.dragon.3: most records start without some of the five strength tokens, and then jump to 5.

        The dragons of those games take their strength from the record; in the rest it is compared.
        """
        if dragons := step["position"].get("dragons"):
            self.dragons_differ |= step["kind"] == "setup" and dragons["tokens_on_rounds"] != [2, 4, 6, 8, 10]
            if self.dragons_differ:
                load_dragons(self.game, step["position"])

    def _skip(self, step):
        agenda = self.root.flow.agenda
        if step["kind"] == "setup":
            self._run()
        else:
            agenda.remove(self._next_is(step))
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
