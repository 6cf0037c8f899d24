"""Letters, and all that can befall one. Who wrote to whom is public; what they wrote is Private."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Meta, defstruct

from moothall.engine import FACES, Data, Event, Module, Private, Public, RuleSet, Secret
from moothall.engine.corrections import uncorrectable
from moothall.engine.events import Weight
from moothall.engine.scene import Face
from moothall.engine.talk import TALK, Ration
from moothall.games.thrones.play import Thrones

MOST_A_ROUND = 5
Length = Annotated[int, Meta(ge=1, le=2000, title="Most characters in a letter")]


class Allowances(Data, rename="kebab"):
    most: Annotated[int, Meta(ge=0, le=MOST_A_ROUND, title="Letters a round from the top places")] = 3
    middle: Annotated[int, Meta(ge=0, le=MOST_A_ROUND, title="Letters from the middle places")] = 2
    least: Annotated[int, Meta(ge=0, le=MOST_A_ROUND, title="Letters from the lowest places")] = 1

    def by_place(self, ranked: Sequence[str], in_pairs: bool) -> dict[str, int]:
        tiers = (self.most, self.middle, self.least)
        return {house: tiers[min(place // (1 + in_pairs), 2)] for place, house in enumerate(ranked)}


class Letter(Data, omit_defaults=True):
    """`by` is the house that destroyed it, or read it on its way."""

    number: int
    round: int
    sender: str
    to: str
    sealed: bool = False
    reply_to: int = 0
    fate: Literal["posted", "destroyed", "delivered"] = "posted"
    by: str = ""

    @property
    def id(self) -> str:
        """As an option. Its face is made from the id alone."""
        return f"{self.number}:{self.sender}:{self.to}"


class Mailbag(Data):
    letters: Public[list[Letter]] = []
    # By number. A position adopted from another table has lost them.
    texts: Private[dict[int, Secret[str]]] = {}


class Cites(NamedTuple):
    """The module's rule for each part of the post."""

    talk: str
    sending: str
    destroying: str
    reading: str
    delivery: str


class News(Event, frozen=True):
    number: int
    sender: str
    to: str
    by: str = ""
    text: str = ""


M = TypeVar("M", bound=Mailbag)


def rivals_of(name: str) -> dict[str, str]:
    """The conflicts of a module of ravens."""
    others = {"raven-slips", "messenger-ravens", "conspiracy-of-ravens"} - {name}
    return dict.fromkeys(sorted(others), "each rations the same letters in its own way")


class Post(Generic[M]):
    """Declares the post within a module, so that its events bear the module's name and cite its rules."""

    def __init__(self, module: Module[M], cites: Cites, noun: str = "letter") -> None:
        self.module, self.cites, self.noun = module, cites, noun
        which = f"{noun} {{number}}, from {{sender}} to {{to}}"
        self._sent = self.news("Sent", f"{{sender}} sends {noun} {{number}} to {{to}}.", cites.sending)
        self._destroyed = self.news(
            "Destroyed", f"{{by}} destroys {which}, with the Blade.", cites.destroying
        )
        self._intercepted = self.news("Intercepted", f"{{by}} reads {which}, by the Raven.", cites.reading)
        self._read = self.news("Read", f"{which}: “{{text:raw}}”", cites.delivery)
        self._read.is_letter = True
        module.register(FACES, {"letter": self._face})
        uncorrectable(module, *module.declared)

    def news(self, name: str, template: str, rule: str, weight: Weight = "plain") -> type[News]:
        kind: Any = defstruct(name, [], bases=(News,), frozen=True)
        declared: type[News] = self.module.event(template, rule, weight)(kind)
        return declared

    def close_talk(self, reason: str, public_too: bool = False) -> None:
        """At an early stage, so that another module can open a meeting."""

        @self.module.changes(TALK, "set")
        def closed(game: Thrones, ration: Ration, seat: str, others: tuple[str, ...]) -> Ration | None:
            return Ration(0, reason, self.cites.talk) if others or public_too else None

    def _face(self, rules: RuleSet, letter: str) -> Face:
        number, sender, to = letter.split(":")
        title = f"{rules.words.name(sender)} to {rules.words.name(to)} ({self.noun} {number})"
        return Face(f"letter:{letter}", title)

    def letters(self, game: Thrones) -> list[Letter]:
        return self.module.state(game).letters

    def find(self, game: Thrones, letter: str) -> Letter:
        return self.letters(game)[int(letter.partition(":")[0]) - 1]

    def this_round(self, game: Thrones) -> list[Letter]:
        return [letter for letter in self.letters(game) if letter.round == game.state.round]

    def on_their_way(self, game: Thrones) -> list[Letter]:
        return [letter for letter in self.letters(game) if letter.fate == "posted"]

    def send(
        self,
        game: Thrones,
        sender: str,
        to: str,
        text: str,
        *,
        sealed: bool = False,
        reply_to: int = 0,
        news: type[News] | None = None,
    ) -> Letter:
        """`news` is what the table is told, if the letter is no ordinary one."""
        bag = self.module.state(game)
        letter = Letter(len(bag.letters) + 1, game.state.round, sender, to, sealed, reply_to)
        bag.letters.append(letter)
        bag.texts[letter.number] = Secret(text.replace("\r\n", "\n").strip(), (sender,))
        self.announce(game, news or self._sent, letter)
        self._open(game, letter, sender)
        return letter

    def destroy(self, game: Thrones, letter: Letter, house: str) -> None:
        letter.fate, letter.by = "destroyed", house
        self.announce(game, self._destroyed, letter)

    def intercept(self, game: Thrones, letter: Letter, house: str) -> None:
        letter.by = house
        self.announce(game, self._intercepted, letter)
        self._open(game, letter, house)

    def deliver(self, game: Thrones, letters: Iterable[Letter]) -> None:
        for letter in letters:
            letter.fate = "delivered"
            self._open(game, letter, letter.to)

    @staticmethod
    def announce(game: Thrones, news: type[News], letter: Letter) -> None:
        game.announce(news(letter.number, letter.sender, letter.to, letter.by))

    def _open(self, game: Thrones, letter: Letter, house: str) -> None:
        # To the house's own seat: if it has become a vassal, its commander must not read its letters.
        secret = self.module.state(game).texts.get(letter.number, Secret(""))
        text = secret.face if house == letter.sender else game.show(secret, house)
        game.confide(self._read(letter.number, letter.sender, letter.to, text=text), house)
