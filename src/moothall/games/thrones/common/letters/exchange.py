"""An exchange of letters in a phase of its own: all write, the Blade and the Raven pick, the rest arrive."""

from collections.abc import Callable
from typing import Any, NamedTuple

from moothall.engine import Event, Filter, Question, Refusal, Schedule, StepKind, by_default, sealed
from moothall.engine.forms import Form, Json, OneOf
from moothall.engine.letters import LETTERS
from moothall.games.thrones.bot.advisers import ADVISERS, options
from moothall.games.thrones.bot.council import Council
from moothall.games.thrones.common.letters.advisers import compose, most_suspect
from moothall.games.thrones.common.letters.display import show_letters
from moothall.games.thrones.common.letters.post import Letter, Post
from moothall.games.thrones.common.letters.writing import SHEETS, Writing
from moothall.games.thrones.influence import ready_holder
from moothall.games.thrones.interface.instructions import rivals
from moothall.games.thrones.pieces import BLADE, RAVEN, THRONE
from moothall.games.thrones.play import Thrones

ALLOWED: Filter[Thrones, dict[str, int], []] = Filter(
    "letters-allowed", "The seats that take part in an exchange of letters, and how many each may send."
)


class Customs(NamedTuple):
    """What sets one module's exchange apart. Letters are posted in the order of `track`.

    `writing` and `sealing` are ids of rules. A token that `flips` is used up for the round.
    """

    phase: str
    allowances: Callable[[Thrones], dict[str, int]]
    longest: Callable[[Thrones], int]
    track: str
    writing: str
    sealing: str | None = None
    flips: bool = False

    def allowed(self, game: Thrones) -> dict[str, int]:
        return ALLOWED.apply(game, self.allowances(game))


def exchange(post: Post[Any], customs: Customs) -> Schedule:
    """Declares the steps in the post's module, which gives them their place in the round."""
    module, cites, nouns = post.module, post.cites, f"{post.noun}s"
    show_letters(post, f"{nouns.title()} allowed", customs.allowed)

    @module.event(f"The {nouns} are delivered.", cites.delivery)
    class Delivered(Event, frozen=True):
        pass

    @module.step(customs.phase)
    def delivery(game: Thrones) -> None:
        if letters := post.on_their_way(game):
            game.announce(Delivered())
            post.deliver(game, letters)

    writing = _writing(post, customs)
    blade = _meddling(post, customs, _Use(BLADE, "Blade", "destroy", cites.destroying, post.destroy))
    raven = _meddling(post, customs, _Use(RAVEN, "Raven", "read", cites.reading, post.intercept))
    return module.schedule("exchange", writing, blade, raven, delivery)


def _writing(post: Post[Any], customs: Customs) -> StepKind[[]]:
    module, nouns = post.module, f"{post.noun}s"
    sent_sealed = (
        post.news("SentSealed", "{sender} sends letter {number} to {to}, under the Throne’s seal.", rule)
        if (rule := customs.sealing)
        else None
    )

    @module.question("{house} may send {allowance:raw}. To whom?", customs.writing, f"writing {nouns}")
    def write(game: Thrones, house: str, allowance: str, count: int) -> Form[dict[str, Any]]:
        allowed = customs.allowed(game)
        others = [other for other in game.rules.seat_ids if other in allowed and other != house]
        sealing = customs.sealing if game.holder(THRONE) == house else None
        return Writing(post.noun, count, others, customs.longest(game), sealing)

    @module.step(customs.phase, gist="Write in secret. The Blade and the Raven may meddle before delivery.")
    async def writing(game: Thrones) -> None:
        allowed = customs.allowed(game)
        posting = dict.fromkeys([*map(game.owner, game.players_on(customs.track)), *allowed])
        questions = (
            write(game, house, f"up to {count} {nouns}" if count > 1 else f"1 {post.noun}", count)
            for house in posting
            if (count := allowed[house]) and len(allowed) > 1
        )
        for house, written in (await sealed(game, questions)).items():
            for each in written.values():
                news = sent_sealed if each["sealed"] else None
                post.send(game, house, each["to"], each["text"], sealed=each["sealed"], news=news)

    def one_letter(council: Council, form: Writing, *_: object) -> Json:
        letter = compose(council, form.longest)
        return {SHEETS[0]: letter, **({"seal": SHEETS[0]} if form.sealing else {})} if letter else {}

    module.register(LETTERS, {write.name: "text"})
    module.register(ADVISERS, {write.name: one_letter})
    module.instruction(
        "no-letters", f"Send no {nouns}", {write: by_default}, rule=customs.writing, of_seat=True
    )
    return writing


class _Use(NamedTuple):
    token: str
    name: str
    verb: str
    rule: str
    do: Callable[[Thrones, Letter, str], None]


def _meddling(post: Post[Any], customs: Customs, use: _Use) -> StepKind[[]]:
    """The step in which a token's holder may pick a letter."""
    module, noun = post.module, post.noun

    def within_reach(game: Thrones, house: str) -> list[str]:
        seat = game.owner(house)
        return [
            letter.id
            for letter in post.on_their_way(game)
            if not letter.sealed and seat != letter.sender and (use.token == BLADE or seat != letter.to)
        ]

    def out_of_reach(letter: str) -> None:
        raise Refusal(f"The {use.name} cannot {use.verb} that {noun}.")

    def pick(game: Thrones, house: str) -> Form[str | None]:
        return OneOf([None, *within_reach(game, house)], "letter", use.verb.title(), explain=out_of_reach)

    async def turn(game: Thrones) -> None:
        house = ready_holder(game, use.token) if customs.flips else game.holder(use.token)
        if house and within_reach(game, house) and (picked := await question(game, house)):
            if customs.flips:
                game.state.used_tokens.append(use.token)
            use.do(game, post.find(game, picked), house)

    def from_those_named(game: Thrones, asked: Question[Any], senders: list[str]) -> Json:
        letters = [post.find(game, each) for each in within_reach(game, asked.actor)]
        named = map(game.owner, senders)
        return next((each.id for sender in named for each in letters if each.sender == sender), None)

    def most_feared(council: Council, form: Form[Any]) -> Json:
        letters = [post.find(council.game, each) for each in options(form) if each]
        return letter.id if (letter := most_suspect(council, letters, customs.flips)) else None

    # A question and a step are named after their functions.
    pick.__name__, turn.__name__ = use.verb, use.name.lower()
    price = f" That uses the {use.name} up for this round." if customs.flips else ""
    prompt = f"{{house}} holds the {use.name}. Which {noun}, if any, does it {use.verb}?{price}"
    question = module.question(prompt, use.rule, f"choosing a {noun} to {use.verb}")(pick)
    module.register(ADVISERS, {question.name: most_feared})
    module.instruction(
        f"always-{use.verb}",
        f"With the {use.name}, {use.verb} a {noun} from one of these houses",
        {question: from_those_named},
        form=rivals,
        note="The first that you name goes first. If none of them has written, you pass.",
        rule=use.rule,
        of_seat=True,
    )
    module.instruction(
        f"never-{use.verb}", f"Never {use.verb} a {noun}", {question: by_default}, rule=use.rule, of_seat=True
    )
    return module.step(customs.phase)(turn)
