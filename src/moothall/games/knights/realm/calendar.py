"""Moving the clock, all that falls due on the way, and the change of Season."""

from moothall.engine import Refusal
from moothall.games.knights import clock
from moothall.games.knights.acts import (
    AFTER_ACT,
    Fields,
    Several,
    Writing,
    act,
    domain_of,
    listed,
    number,
    one,
    word,
)
from moothall.games.knights.base import base
from moothall.games.knights.characters import Character
from moothall.games.knights.company import harm
from moothall.games.knights.company.cast import forget
from moothall.games.knights.journal import entry
from moothall.games.knights.play import Knights
from moothall.games.knights.realm import fortune
from moothall.games.knights.realm.tasks import conclude
from moothall.games.knights.realm.works import finish_works
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import Domain, Turning

OATH = {"protect": "Protect the weak", "honour": "Honour the knighthood", "seek": "Seek the Shining City"}
UNITS = {"phase": "Phases", "day": "Days", "week": "Weeks", "season": "To the next Season"}

dated = Saying("Dated", "{date}.", "K.time.2", "major")
closing = Saying("Closing", "{span} ends. Each Knight must judge their Oath.", "K.glory.1", "major")
opening = Saying("Opening", "{season}", "K.time.3", "heading")
judged = Saying("Judged", "{who} upheld {parts}, and has {glory} Glory.", "K.glory.2")
aged = Saying("Aged", "The years tell on {who}: {how}.", "K.time.6")
fed = Saying("Fed", "{domain} pays 1 coffer to feed its people.", "K.domain.25")


def _at_leisure(game: Knights) -> bool:
    return not (game.state.fight or game.state.turning)


def _bury(game: Knights) -> None:
    """The untended die as the Phase ends. Of the dead, only player characters keep their sheets."""
    for who in game.living:
        if who.mortal and who.individual:
            harm.kill(game, who, "untended")
    for who in list(game.cast.values()):
        if who.dead and not who.played and who.id in game.cast:
            forget(game, who)


def _move_to(game: Knights, when: int, age: bool = False) -> None:
    _bury(game)
    state = game.state
    state.now, turns = when, when % clock.SEASON == 0
    game.dice.begin_turn(when)
    if not turns:
        dated(game, date=clock.date(when))
    for _, who in sorted(((w.task.due, w) for w in game.living if w.task), key=lambda pair: pair[0]):
        if who.task and who.task.due <= when:
            conclude(game, who)
    for domain in state.domains.values():
        finish_works(game, domain, age)
        if when % clock.YEAR == clock.FORECAST:
            fortune.roll_harvest(game, domain)
    if turns:
        state.turning = Turning([who.id for who in game.knights], age)
        closing(game, span="An Age" if age else clock.season_name(when - 1))


def falling_due(game: Knights) -> list[tuple[int, str]]:
    """What the clock will stop at, soonest first."""
    now, domains = game.state.now, game.state.domains.values()
    due = [(who.task.due, f"{who.name}: {who.task.aim}") for who in game.living if who.task]
    due += [(w.due, f"{d.name}: {w.name}") for d in domains for w in d.works if w.due is not None]
    if domains and 0 < (wait := clock.FORECAST - now % clock.YEAR) <= clock.SEASON:
        due.append((now + wait, "The harvest is forecast"))
    end = clock.next_season(now)
    return sorted([*due, (end, f"{clock.season_of(end)} begins")], key=lambda each: each[0])


def _age(game: Knights, who: Character) -> None:
    who.ages += 1
    if who.kind == "knight":
        who.guard.most += 1
        aged(game, who=who, how="1 more Guard")
    if who.ages > 1:
        face = game.dice.roll(6, "age", who.id)
        who.vig.most = max(0, who.vig.most - face)
        aged(game, who=who, how=f"d6 = {face} less VIG, leaving {who.vig.most}")
        if not who.vig.most:
            harm.kill(game, who, "of old age")


def _renew(game: Knights, turning: Turning) -> None:
    turning.renewed = True
    opening(game, season=clock.season_name(game.state.now))
    for who in game.living:
        if turning.age and who.individual:
            _age(game, who)
        if not who.dead:
            harm.restore(who)
    for domain in game.state.domains.values():
        if clock.season_of(game.state.now) == "Winter":
            fortune.face_winter(game, domain)
        domain.forecast, domain.food_found = 0, False


def _turn_season(game: Knights, turning: Turning) -> bool:
    """Whether the change is complete."""
    turning.judging = [who.id for who in game.knights if who.id in turning.judging]
    if turning.judging:
        return False
    if not turning.renewed:
        _renew(game, turning)
    if any(domain.hard_choice for domain in game.state.domains.values()):
        return False
    for domain in game.state.domains.values():
        fortune.roll_luck(game, domain)
        domain.turmoil = max(0, domain.turmoil - 1)
    game.state.turning = None
    return True


@base.on(AFTER_ACT)
def run_clock(game: Knights) -> None:
    state = game.state
    while (not state.turning or _turn_season(game, state.turning)) and state.now < state.bound:
        _move_to(game, max(state.now + 1, min(state.bound, falling_due(game)[0][0])))


def _advancing(game: Knights, seat: str) -> Fields | None:
    if not _at_leisure(game):
        return None
    return {
        "unit": word("By", UNITS),
        "count": number("How many", 1, 12),
        "meanwhile": Writing("How it is spent, such as on a journey (optional)", 200),
    }


def destination(now: int, unit: str, count: int) -> int:
    return clock.next_season(now) if unit == "season" else now + count * clock.LENGTHS[unit]


@act("Pass time", "K.time.2", _advancing, referee=True)
def advance(game: Knights, seat: str, unit: str, count: int, meanwhile: str) -> None:
    if meanwhile:
        entry(game, who=game.voice(seat), text=meanwhile)
    game.state.bound = destination(game.state.now, unit, count)


@act("Pass an Age", "K.time.4", lambda game, seat: {} if _at_leisure(game) else None, referee=True)
def pass_age(game: Knights, seat: str) -> None:
    game.state.bound = (game.state.now // clock.YEAR + clock.YEARS_AN_AGE) * clock.YEAR
    _move_to(game, game.state.bound, age=True)


def _judging(game: Knights, seat: str) -> Fields:
    """Not even the Referee may judge for a Knight that a player runs."""
    waiting = game.named(game.state.turning.judging) if game.state.turning else []
    own = (who for who in waiting if who.player == seat)
    return {"who": one(own), "upheld": Several("What did you uphold?", listed(OATH))}


@act("Judge your Oath", "K.glory.1", _judging)
def judge(game: Knights, seat: str, who: Character, upheld: list[str]) -> None:
    assert game.state.turning
    game.state.turning.judging.remove(who.id)
    parts = [f"“{label}”" for part, label in OATH.items() if part in upheld]
    judged(game, who=who, parts=parts or "no part of the Oath", glory=who.glory + len(upheld))
    harm.set_glory(game, who, who.glory + len(upheld))


def _choosing(game: Knights, seat: str) -> Fields:
    choices = word("Choice", {"misery": "Take Misery", "pay": "Pay 1 coffer"})
    return {"domain": domain_of(d for d in game.ruled_by(seat) if d.hard_choice), "choice": choices}


@act("Make the hard choice", "K.domain.25", _choosing)
def winter(game: Knights, seat: str, domain: Domain, choice: str) -> None:
    domain.hard_choice = False
    if choice == "misery":
        fortune.add_plight(game, domain, "Misery")
    elif not domain.treasury:
        raise Refusal(f"The treasury of {domain.name} is empty.")
    else:
        domain.treasury -= 1
        fed(game, domain=domain)
