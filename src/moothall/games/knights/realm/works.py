"""What a Domain repairs and builds."""

from typing import Any

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights import acts
from moothall.games.knights.acts import Fields, Writing, act, domain_of, flag, room_for, word
from moothall.games.knights.clock import SEASON, next_season
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import Domain, Work

WORKS = {"repair": "Repair or improvement", "building": "New building", "grand": "Grand project"}

worked = Saying("Worked", "Work {does} in {domain}: {work}.", "K.domain.31")


def _building(game: Knights, seat: str) -> Fields:
    return {
        "domain": domain_of(game.state.domains.values()),
        "name": Writing("What", 80, "new work"),
        "kind": word("Class", WORKS),
        "alongside": flag("Allow it alongside another"),
    }


@act("Start a work", "K.domain.31", _building, referee=True)
def build(game: Knights, seat: str, domain: Domain, name: str, kind: Any, alongside: bool) -> None:
    under_way = [work for work in domain.works if work.kind != "repair"]
    if kind != "repair" and under_way and not alongside:
        raise Refusal(f"One new work runs at a time, and {under_way[0].name} is under way.", "K.domain.29")
    room_for(domain.works)
    now = game.state.now
    domain.works.append(Work(name, kind, {"repair": next_season(now), "building": now + SEASON}.get(kind)))
    worked(game, does="begins", domain=domain, work=name)


def _halting(game: Knights, seat: str) -> Fields:
    works = {
        d.name: acts.numbered("Work", ((w.name, w) for w in d.works)) for d in game.ruled_by(seat) if d.works
    }
    return {"domain": domain_of(game.state.domains[name] for name in works), "work": Depends("domain", works)}


@act("Halt a work", "K.domain.31", _halting)
def halt(game: Knights, seat: str, domain: Domain, work: Work) -> None:
    domain.works.remove(work)
    worked(game, does="is halted", domain=domain, work=work)


def finish_works(game: Knights, domain: Domain, age: bool) -> None:
    for work in [w for w in domain.works if age or (w.due is not None and w.due <= game.state.now)]:
        domain.works.remove(work)
        domain.built += [work.name] * (work.name not in domain.built)
        worked(game, does="is finished", domain=domain, work=work)
