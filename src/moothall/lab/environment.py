"""A board game as a PettingZoo environment, in which agents take turns to make one pick each."""

from collections.abc import Iterator
from functools import lru_cache
from operator import index
from random import Random
from typing import Any
from zlib import crc32

from moothall.engine import NAMES, BadSetup, Match, Outcome, Question, Refusal, RuleSet, View
from moothall.engine.asides import asides
from moothall.engine.forms import Json
from moothall.engine.play import RANDOM_ACT
from moothall.lab.actions import Drafting, Vocabulary
from moothall.lab.extras import needing
from moothall.lab.games import MOST_DECISIONS, luck_of

with needing("pettingzoo", "The PettingZoo environment"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv  # type: ignore[import-untyped]

POSITION_SIZE = 8192
DECISION_SIZE = 1024
LARGEST = 10_000

Feature = tuple[str, float]
Vector = np.ndarray[Any, np.dtype[np.float32]]


class Environment(AECEnv):  # type: ignore[misc]
    """The agents are the seats. `actions` names each action, and `view(agent)` is all that an agent knows."""

    metadata = {"name": "moothall_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, rules: RuleSet, render_mode: str | None = None) -> None:
        super().__init__()
        if rules.hooks[RANDOM_ACT]:
            raise BadSetup(f"{rules.game.name} is played by acts and not in turns, so it has no environment.")
        if render_mode not in (None, "ansi"):
            raise BadSetup(f'The only render mode is "ansi", not "{render_mode}".')
        self.rules, self.render_mode = rules, render_mode
        self.possible_agents = list(rules.seat_ids)
        areas = Match.start(rules, luck_of(0)).view().scene().ground
        self._vocabulary = Vocabulary(sorted({*rules[NAMES], *rules.seat_ids, *areas}))
        self.actions = self._vocabulary.words
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self._seeds = Random()

    def _observation_space(self) -> spaces.Dict:
        seen = spaces.Box(-LARGEST, LARGEST, (POSITION_SIZE + DECISION_SIZE,), np.float32)
        return spaces.Dict(observation=seen, action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8))

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the game follows from the last seed given."""
        if seed is not None:
            self._seeds = Random(index(seed))
        self._match = Match.start(self.rules, luck_of(self._seeds.getrandbits(63) if seed is None else seed))
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self._news: list[Outcome | None] = [self._match.opening]
        self._play_on()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        question, drafting = self._asked or (None, None)
        if not (question and drafting) or action is None or index(action) not in drafting.legal:
            raise Refusal(f"The action {action} is not open to {self.agent_selection}. See its action mask.")
        drafting.pick(index(action))
        self._news = []
        if drafting.choice is None:
            self._news.append(self._match.answer(question.id, drafting.draft))
            self._play_on()
        self._describe()

    def _play_on(self) -> None:
        """To the next pick that an agent has to make, or to the end."""
        match = self._match
        self._positions: dict[str, Vector] = {}
        self._asked: tuple[Question[Any], Drafting] | None = None
        while not (match.ending or self._asked or match.position >= MOST_DECISIONS):
            if aside := next((aside for aside in asides(match) if aside.default is not None), None):
                self._news.append(match.act(aside.seat, aside.act, aside.default))
                continue
            question = match.questions[0]
            if (drafting := Drafting(question.form, self._vocabulary)).choice:
                self._asked, self.agent_selection = (question, drafting), question.seat
            else:
                self._news.append(match.answer(question.id, drafting.draft))
        if match.ending:
            self.rewards = {agent: 1 if agent in match.ending.winners else -1 for agent in self.agents}
            self._accumulate_rewards()
        if not self._asked:
            (self.terminations if match.ending else self.truncations).update(dict.fromkeys(self.agents, True))
        self._describe()

    def _describe(self) -> None:
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if self._asked and (choice := self._asked[1].choice):
            about = {"question": self._asked[0].kind.name, "path": choice.path}
            self.infos[self.agent_selection] = about

    def view(self, agent: str) -> View:
        return self._match.view(agent)

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self._positions:
            seen = {"seat": agent, **self.view(agent).state()}
            self._positions[agent] = _hashed(_features(seen, ""), POSITION_SIZE)
        mask, decision = np.zeros(len(self.actions), np.int8), {}
        if self._asked and agent == self.agent_selection:
            question, drafting = self._asked
            mask[drafting.legal] = 1
            decision = {
                "question": question.kind.name,
                "details": question.details,
                "path": [str(key) for key in drafting.choice.path] if drafting.choice else [],
                "draft": drafting.draft,
                "spelled": [self.actions[word] for word in drafting.spelled],
            }
        parts = self._positions[agent], _hashed(_features(decision, ""), DECISION_SIZE)
        return {"observation": np.concatenate(parts), "action_mask": mask}

    def render(self) -> str | None:
        """What a spectator read in the log after the last step."""
        if self.render_mode is None:
            return None
        return "\n".join(text for outcome in self._news for text in self._match.log(outcome))

    def close(self) -> None:
        """There is nothing to release."""


def _features(value: Json, path: str) -> Iterator[Feature]:
    """A number counts under its path, and an id under its path and itself: in a list, also by its place."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _features(item, f"{path}/{key}")
    elif isinstance(value, list | tuple):
        for place, item in enumerate(value):
            if isinstance(item, str):
                yield f"{path}={item}", 1
            yield from _features(item, f"{path}/{place}")
    elif isinstance(value, str):
        yield f"{path}={value}", 1
    elif isinstance(value, int | float):
        yield path, value
    elif value is None:
        yield f"{path}=", 1


@lru_cache(maxsize=1 << 16)
def _checksum(name: str) -> int:
    return crc32(name.encode())


def _hashed(features: Iterator[Feature], size: int) -> Vector:
    """Hashing gives any module's state a place in a vector of fixed size, at the cost of some collisions."""
    sums: dict[int, float] = {}
    for name, amount in features:
        place = _checksum(name) % size
        sums[place] = sums.get(place, 0) + amount
    vector = np.zeros(size, np.float32)
    vector[list(sums)] = list(sums.values())
    return vector.clip(-LARGEST, LARGEST)
