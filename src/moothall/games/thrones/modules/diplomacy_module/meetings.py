"""Confidential meetings, which take the place of private talk."""

from moothall.engine import Event, by_default, sealed
from moothall.engine.forms import Form, Json, SomeOf
from moothall.engine.talk import CIRCLES, TALK, Ration
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.modules.diplomacy_module.module import PHASE, Options, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.power import lose_power

LONGEST_MESSAGE = 500

add_causes(module, {"meeting-tokens": ("buying back meeting tokens", "diplomacy-module.68")})
meeting = module.rule("meeting", when=lambda game: game.options(Options).meetings == "on")


@module.event("{house} calls a meeting with {guests}.", "diplomacy-module.68")
class MeetingCalled(Event, frozen=True):
    house: str
    guests: tuple[str, ...]


def _spent(game: Thrones, house: str) -> list[str]:
    return module.state(game).spent_tokens.get(house, [])


def _within_reach(game: Thrones, house: str) -> list[str]:
    buys = game.power(house) >= game.options(Options).token_price
    return [other for other in game.other_players(house) if buys or other not in _spent(game, house)]


@module.question(
    "Whom, if anyone, does {house} call to a meeting?", "diplomacy-module.68", "calling a meeting"
)
def call_meeting(game: Thrones, house: str) -> Form[list[str]]:
    guests = _within_reach(game, house)
    return SomeOf(guests, 0, len(guests), "house", "Guests")


@module.warns(call_meeting)
def price_of_tokens(game: Thrones, house: str, draft: Json) -> list[str]:
    again = [guest for guest in draft if guest in _spent(game, house)]
    price = len(again) * game.options(Options).token_price
    text = "You have invited {again} before, so this costs {price} power."
    if price > game.power(house):
        text += " Those whom you cannot pay for are left out."
    return [game.rules.words.say(text, {"again": again, "price": price})] if price else []


module.instruction(
    "no-meetings",
    "Call no meetings",
    {call_meeting: by_default},
    note="Others can still invite you.",
    rule="diplomacy-module.68",
)


def _spend_token(game: Thrones, house: str, guest: str) -> bool:
    price = game.options(Options).token_price
    if guest not in _spent(game, house):
        module.state(game).spent_tokens.setdefault(house, []).append(guest)
    elif game.power(house) >= price:
        lose_power(game, house, price, "meeting-tokens")
    else:
        return False
    return True


@meeting.step(PHASE)
async def call_meetings(game: Thrones) -> None:
    called = await sealed(game, (call_meeting(game, h) for h in game.players if _within_reach(game, h)))
    meetings = module.state(game).meetings
    for house, invited in called.items():
        if guests := tuple(guest for guest in invited if _spend_token(game, house, guest)):
            game.announce(MeetingCalled(house, guests))
            if (members := tuple(sorted((house, *guests)))) not in meetings:
                meetings.append(members)


# Ahead of a module of letters, whose reason for the silence is the more useful.
@meeting.changes(TALK, "set", priority=-1)
def no_private_talk(game: Thrones, ration: Ration, seat: str, others: tuple[str, ...]) -> Ration | None:
    reason = "Houses talk in private only at a meeting, which is called in the Diplomacy phase."
    return Ration(0, reason, "diplomacy-module.67") if others else None


@meeting.changes(TALK)
def but_at_a_meeting(game: Thrones, ration: Ration, seat: str, others: tuple[str, ...]) -> Ration | None:
    if (members := tuple(sorted((seat, *others)))) not in module.state(game).meetings:
        return None
    most, period = game.options(Options).messages, f"{game.state.round} {' '.join(members)}"
    reason = f"Each member of a meeting may send {most} messages, until the proposals are made."
    return Ration(most, reason, "diplomacy-module.69", period, LONGEST_MESSAGE)


@meeting.changes(CIRCLES, "set", priority=-1)
def no_private_threads(game: Thrones, circles: list[tuple[str, ...]], seat: str) -> list[tuple[str, ...]]:
    return []


@meeting.changes(CIRCLES)
def a_thread_for_each_meeting(
    game: Thrones, circles: list[tuple[str, ...]], seat: str
) -> list[tuple[str, ...]]:
    return circles + [members for members in module.state(game).meetings if seat in members]
