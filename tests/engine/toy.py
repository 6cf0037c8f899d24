"""A small game with coins, cards, letters and an auction, and ways to play any part of it."""

from moothall.bots import RandomBot, next_answer
from moothall.engine import (
    INVARIANTS,
    NAMES,
    SCENE,
    SEATS,
    Data,
    Dealt,
    Event,
    Game,
    Luck,
    Match,
    Module,
    Play,
    Private,
    Public,
    Scenario,
    Secret,
    Tally,
    Term,
    face_down,
    sealed,
    set_up,
)
from moothall.engine.forms import Amount, Group, OneOf, Text
from moothall.engine.scene import Faction, Note
from tests import offers

FOLK = ("ann", "bob", "cat")
CARDS = tuple(f"card-{number}" for number in range(12))
ROUNDS = 3
INCOME = Tally("income", "The coins that a player earns each round.")


class Letter(Data):
    sender: str
    text: str


class Fair(Data):
    round: Public[int] = 1
    purses: Public[dict[str, int]] = {}
    prizes: Public[list[str]] = []
    deck: Dealt[list[Secret[str]]] = []
    letters: Private[list[Secret[Letter]]] = []


base = Module("toy", "Toy", state=Fair)
base.register(NAMES, {seat: seat.title() for seat in FOLK})
fair = base.state


@base.event("{text:raw}")
class Said(Event, frozen=True):
    text: str


def say(game, text):
    game.announce(Said(str(text)))


@base.changes(SEATS)
def seats(game, _):
    return [Faction(seat, seat.title(), "#000", "#fff") for seat in FOLK[: game.rules.setup.players]]


@base.on(SCENE)
def show_letters(game, scene, _):
    scene.panels += [Note(letter.face.text, id="letter", title="Letter") for letter in fair(game).letters]


@base.on(INVARIANTS)
def no_debts(game, faults):
    faults += [f"{seat} is in debt." for seat, coins in fair(game).purses.items() if coins < 0]


@base.adds_to(INCOME, "base")
def wage(game, seat):
    return Term(2, "wage")


@base.question("What does {seat} bid?", "F.1", "bidding")
def bid(game, seat):
    return Amount(0, fair(game).purses[seat])


@base.question("Who wins the tie?", "F.2", "breaking a tie")
def tie_break(game, seat, tied):
    return OneOf(tied)


def gift_form(game, seat):
    purses = fair(game).purses
    others = [other for other in purses if other != seat]
    return Group({"to": OneOf(others), "coins": Amount(1, purses[seat])}) if purses[seat] else None


@base.act("Give coins", gift_form, "F.3")
def give(game, seat, gift):
    fair(game).purses[seat] -= gift["coins"]
    fair(game).purses[gift["to"]] += gift["coins"]
    say(game, f"{seat} gives {gift['coins']} to {gift['to']}")


@base.act("Write to Bob", lambda game, seat: Text(40), "F.4")
def write(game, seat, text):
    fair(game).letters.append(Secret(Letter(seat, text), (seat, "bob")))
    game.confide(Said(text), seat, "bob")


@base.step()
def prepare(game):
    fair(game).purses = dict.fromkeys(game.rules.seat_ids, 3)
    fair(game).deck = face_down(game.dice.shuffled(CARDS, "deck"))


@base.step()
def income(game):
    game.dice.begin_turn(fair(game).round)
    for seat in game.rules.seat_ids:
        fair(game).purses[seat] += INCOME.total(game, seat).value


@base.step("Auction")
async def auction(game):
    bids = await sealed(game, [bid(game, seat) for seat in game.rules.seat_ids])
    for seat, coins in bids.items():
        fair(game).purses[seat] -= coins
    say(game, f"bids {list(bids.values())}, die {game.dice.roll(1000, 'auction')}")
    winner = await tie_break(game, "ann", [seat for seat in bids if bids[seat] == max(bids.values())])
    fair(game).prizes.append(winner)
    say(game, f"{winner} wins {game.reveal(fair(game).deck.pop(0))}")


@base.step()
def tidy(game):
    if fair(game).round == ROUNDS:
        game.finish(fair(game).prizes[-1:], "The last prize is won.")
    fair(game).round += 1
    game.next(each_round())


each_round = base.schedule("round", income, auction, tidy)
TOY = Game(
    "toy",
    "Toy",
    "",
    base,
    Play,
    base.schedule("opening", prepare, each_round),
    (Scenario("village", "Village", (2, 3)), Scenario("duel", "Duel", (2,))),
)


def offering(*modules):
    return offers.offering(TOY, *modules)


def rules_with(*modules, **choices):
    return set_up(offering(*modules), modules=[module.name for module in modules], **choices)


def whole_game(*modules, seed="toy"):
    return Match.start(rules_with(*modules), Luck(seed))


def only(*steps, modules=(), seed="toy", script=None):
    """Plays just these steps, with three coins each and the deck shuffled, and is then idle."""
    rules = rules_with(*modules)
    state = rules.blank_state()
    state.flow.agenda[:] = [prepare(), *steps]
    return Match.start(rules, Luck(seed), state=state, script=script)


def with_step(run, module=None, **choices):
    """Plays one function as a step of a module."""
    module = module or Module("extra", "Extra")
    return only(module.step()(run)(), modules=[module], **choices)


def state(match):
    return fair(match.driver.game)


def asked(match, actor):
    return next(question for question in match.driver.asked if question.actor == actor)


def answer(match, actor, given, **how):
    return match.answer(asked(match, actor).id, given, **how)


def gift(match, giver, to, coins):
    return match.act(giver, "toy.give", {"to": to, "coins": coins})


def awaited(match):
    return [question.actor for question in match.questions]


def heard(match, outcome, *seats):
    return [line.text for line in outcome.entry(match.rules.words).lines if line.reaches(seats)]


def versions(match):
    return {"all": match.version()} | {seat: match.version(seat) for seat in match.rules.seat_ids}


def reloaded(match, rules=None):
    return Match.load(match.save(), rules or match.rules)


def play_out(match):
    bot, outcomes = RandomBot(1), []
    while questions := match.questions:
        outcomes.append(match.answer(questions[0].id, next_answer(bot, match, questions[0])))
    return outcomes
