"""Turn 0: each Nation spreads its first Armies and sites its Rally Camp."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

from moothall.engine import Data, Event, Refusal, Words, sealed
from moothall.engine.forms import Choice, Filled, Form, Group, Json, ListOf, OneOf, read
from moothall.engine.scene import Face, Scene
from moothall.engine.words import joined
from moothall.games.nations.base import base
from moothall.games.nations.orders.form import Composing
from moothall.games.nations.play import Nations
from moothall.games.nations.tables import CAMP, counted, with_built


class Deployment(Data):
    """`place` names a Province once for each Army."""

    place: list[str] = []
    camp: str | None = None


class DeploymentForm(Composing):
    def __init__(self, game: Nations, nation: str) -> None:
        super().__init__(game, nation)
        self.room = self.scope.room(False)
        self.outlying = [key for key in self.scope.owned if key != self.scope.its.capital]

    def default(self) -> Json:
        """As a non-player nation deploys."""
        dealt = islice(cycle(sorted(self.scope.owned, key=self.outlying.__contains__)), self.room)
        return {"place": list(dealt)} | ({"camp": self.outlying[0]} if self.outlying else {})

    def choices(self, draft: Json) -> Iterator[Choice]:
        if (placed := len(draft.get("place", ()))) < self.room:
            owned, label = list(self.scope.owned), "Deploy an Army in"
            yield Choice(("place", placed), owned, "area", label, False, decline="No Armies", folds=True)
        if self.outlying and "camp" not in draft:
            yield Choice(("camp",), self.outlying, "site", "Rally Camp", False, look=self._site, folds=True)

    def _site(self, key: str) -> Face:
        return Face(f"site:{key}", self.game.land.names[key], art=CAMP)

    def check(self, answer: Json) -> Deployment:
        deployment = read(answer, Deployment)
        for key in (*deployment.place, deployment.camp):
            if key is not None:
                self.scope.check_owned(key, "N.setup.10")
        if len(deployment.place) > self.room:
            raise Refusal("Your Limit allows {room:raw}.", "N.setup.11", room=counted(self.room))
        if deployment.camp == self.scope.its.capital:
            raise Refusal("The Rally Camp cannot be put in the Capital.", "N.capital.3")
        return deployment

    def shape(self) -> Form[Any]:
        place = ListOf(OneOf(list(self.scope.owned), "area"), self.room, "Deploy")
        return Group({"place": place, "camp": OneOf([None, *self.outlying], "area", "Rally Camp")})

    def filled(self, draft: Json, words: Words) -> list[Filled]:
        """One line to a Province. Taking it out takes the last Army put there."""
        placed = draft.get("place", [])
        last = {key: place for place, key in enumerate(placed)}
        parts = [
            Filled(("place", at), f"{counted(placed.count(k))} in {words.name(k)}") for k, at in last.items()
        ]
        camp = draft.get("camp")
        return [*parts, Filled(("camp",), f"Rally Camp in {words.name(camp)}")] if camp else parts

    def gist(self, draft: Json, words: Words) -> str:
        return f"{self.room - len(draft.get('place', ()))} of {counted(self.room)} left to deploy"

    def draw(self, draft: Json, scene: Scene) -> None:
        self.draw_placements(draft, scene)
        if camp := draft.get("camp"):
            self.draw_piece(scene, camp, f"new-{CAMP}", "Rally Camp")


def spread(keys: tuple[str, ...], words: Words) -> str:
    return joined([f"{counted(count)} in {words.name(key)}" for key, count in Counter(keys).items()])


@base.event(rule="N.setup.11")
class Deployed(Event, frozen=True):
    nation: str
    provinces: tuple[str, ...]
    camp: str | None

    def sentence(self, words: Words) -> str:
        camp = ", and pitches its Rally Camp in {camp}" * bool(self.camp)
        armies = spread(self.provinces, words) or "no Army"
        return self.say(words, "{nation} deploys {armies:raw}" + camp + ".", armies=armies)


@base.question("Deploy your Armies, and site your Rally Camp.", "N.setup.11", "deploying")
def deployment(game: Nations, nation: str) -> DeploymentForm:
    return DeploymentForm(game, nation)


@base.step("Deployment")
async def deploy(game: Nations) -> None:
    given = await sealed(game, (deployment(game, nation) for nation in game.players))
    for nation in game.living:
        form = DeploymentForm(game, nation)
        chosen = given[nation] if nation in game.players else form.check(form.default())
        for key in chosen.place:
            game.state.provinces[key].armies += 1
        if chosen.camp:
            province = game.state.provinces[chosen.camp]
            province.improvements = with_built(province.improvements, CAMP)
        game.announce(Deployed(nation, tuple(chosen.place), chosen.camp))
