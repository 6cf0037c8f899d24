"""The engine: it knows no game, no page and no database. See docs/architecture.md.

These names are gathered for our own code. Only those that `moothall` exports are promised to others.
"""

from moothall.engine.acts import Act
from moothall.engine.catalogue import Offer, Shelf, games, offer
from moothall.engine.dice import Luck
from moothall.engine.errors import BadSetup, Closed, FaultyModule, Leak, MoothallError, Refusal, Unreadable
from moothall.engine.events import Event, Line
from moothall.engine.hooks import CANCEL, Filter, Moment, Registry, Signal, Tally, Term, Terms, Total
from moothall.engine.inputs import Entry, Input, Outcome
from moothall.engine.instructions import ASK, Instruction, as_set, by_default
from moothall.engine.match import Match
from moothall.engine.modules import Game, Module, Preset, Rule, Scenario, Upload
from moothall.engine.play import ABSENT, INVARIANTS, OWNERS, SCENE, SEAT_OF, SEATS, Ending, Play
from moothall.engine.questions import Field, First, Question, sealed
from moothall.engine.ruleset import RuleSet, Setup
from moothall.engine.setups import rules_for, set_up
from moothall.engine.state import Chosen, Data, Dealt, Frozen, Hidden, Private, Public, Secret, face_down
from moothall.engine.steps import Schedule, Step, StepKind
from moothall.engine.views import View
from moothall.engine.words import CAUSES, FACES, NAMES, PLURALS, Words

__all__ = [
    "ABSENT",
    "ASK",
    "CANCEL",
    "CAUSES",
    "FACES",
    "INVARIANTS",
    "NAMES",
    "OWNERS",
    "PLURALS",
    "SCENE",
    "SEATS",
    "SEAT_OF",
    "Act",
    "BadSetup",
    "Chosen",
    "Closed",
    "Data",
    "Dealt",
    "Ending",
    "Entry",
    "Event",
    "FaultyModule",
    "Field",
    "Filter",
    "First",
    "Frozen",
    "Game",
    "Hidden",
    "Input",
    "Instruction",
    "Leak",
    "Line",
    "Luck",
    "Match",
    "Module",
    "Moment",
    "MoothallError",
    "Offer",
    "Outcome",
    "Play",
    "Preset",
    "Private",
    "Public",
    "Question",
    "Refusal",
    "Registry",
    "Rule",
    "RuleSet",
    "Scenario",
    "Schedule",
    "Secret",
    "Setup",
    "Shelf",
    "Signal",
    "Step",
    "StepKind",
    "Tally",
    "Term",
    "Terms",
    "Total",
    "Unreadable",
    "Upload",
    "View",
    "Words",
    "as_set",
    "by_default",
    "face_down",
    "games",
    "offer",
    "rules_for",
    "sealed",
    "set_up",
]  # fmt: skip
