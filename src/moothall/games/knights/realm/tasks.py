"""Tasks: anyone's, a councillor's, the Marshal's muster and the Steward's taxes."""

from collections.abc import Callable
from typing import Any

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights import acts
from moothall.games.knights.acts import Fields, Writing, act, domain_of, one, word
from moothall.games.knights.characters import Character, Task
from moothall.games.knights.clock import LENGTHS, SEASON, WEEK, span
from moothall.games.knights.company.cast import enter
from moothall.games.knights.company.saves import gifts, roll_save, save_pool
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import Pool
from moothall.games.knights.realm.fortune import in_misrule, roll_disaster, roll_plight
from moothall.games.knights.sayings import Saying, aside
from moothall.games.knights.state import Domain, Office, Place
from moothall.games.knights.stock import PROFILES

RISKS = {"plight": "A Plight roll", "disaster": "A Disaster roll"}
RULINGS = {"save": "A Save decides", "certain": "Certain", "impossible": "Impossible"}
LEVIES = ("Skirmishers", "Cavalry", "Mercenaries")

undertaken = Saying("Undertaken", "{who} begins a Task of {length}, in {virtue}: {aim}{cost}.", "K.task.1")
abandoned = Saying("Abandoned", "{who} abandons a Task: {aim}.", "K.task.3")
concluded = Saying("Concluded", "{who} {result} a Task: {aim}{cost}.", "K.task.2", "major")
taxed = Saying("Taxed", "The treasury of {domain} gains a coffer, and holds {treasury}.", "K.domain.23")
raised = Saying("Raised", "{place} raises a Warband: {who}.", "K.domain.20")


def _begin(game: Knights, who: Character, task: Task) -> None:
    if who.task:
        raise Refusal(f"{who.name} already has a Task: {who.task.aim}.", "K.task.3")
    who.task = task
    costs = [cost for cost in (task.cost, task.risk and f"a {task.risk.capitalize()} roll") if cost]
    cost = aside(bool(costs) and f"failure costs: {', and '.join(costs)}")
    length = span(task.due - game.state.now)
    undertaken(game, who=who, length=length, virtue=task.virtue.upper(), aim=task.aim, cost=cost)


def _served(game: Knights) -> dict[str, Domain]:
    return {holder: domain for domain in game.state.domains.values() for holder in domain.council.values()}


def _setting(game: Knights, seat: str) -> Fields:
    among = [who for who in game.living if who.standing and who.kind not in ("structure", "steed")]
    risks = acts.Pick("Failure brings on the Domain", acts.listed(RISKS) | {None: ("Nothing", "")})
    return {
        "who": one(among),
        "aim": Writing("Aim", 120, "an errand"),
        "length": word("Length", ("phase", "week", "season")),
        "virtue": acts.virtue_field(),
        **gifts(among),
        "cost": Writing("Cost of failure", 120),
        "risk": Depends("who", dict.fromkeys(_served(game), risks)),
        "ruling": word("Outcome", RULINGS),
    }


@act("Set a Task", "K.task.1", _setting, referee=True)
def task(game: Knights, seat: str, who: Character, length: str, **terms: Any) -> None:
    domain = _served(game).get(who.id)
    _begin(
        game, who, Task(due=game.state.now + LENGTHS[length], domain=domain.name if domain else "", **terms)
    )


def _busy(game: Knights, seat: str) -> Fields:
    ruled = [domain.name for domain in game.ruled_by(seat)]
    busy = (who for who in game.living if who.task and (who.task.domain in ruled or game.run_by(seat, [who])))
    return {"who": one(busy)}


@act("Abandon a Task", "K.task.3", _busy)
def abandon(game: Knights, seat: str, who: Character) -> None:
    assert who.task
    abandoned(game, who=who, aim=who.task.aim)
    who.task = None


def may_raise(game: Knights, place: Place) -> bool:
    return not place.warband and place.barred_until <= game.state.now


def _duty(office: Office) -> Callable[[Knights, str], Fields]:
    def offer(game: Knights, seat: str) -> Fields:
        holders = {d.name: game.cast[d.council[office]] for d in game.ruled_by(seat) if office in d.council}
        free = {name: who for name, who in holders.items() if not who.task}
        return {
            "domain": domain_of(game.state.domains[name] for name in free),
            "trait": Depends(
                "domain", {n: word("Trait", w.traits, "None") for n, w in free.items() if w.traits}
            ),
            "skill": Depends(
                "domain", {n: word("Skill", w.skills, "None") for n, w in free.items() if w.skills}
            ),
        }

    return offer


@act("Muster", "K.domain.20", _duty("Marshal"))
def muster(game: Knights, seat: str, domain: Domain, **helps: Any) -> None:
    due = game.state.now + WEEK
    if all(place.warband or place.barred_until > due for place in domain.places):
        raise Refusal(f"No place in {domain.name} can raise another Warband yet.")
    duty = Task("muster the Warbands", due, "cha", "Conscripts", domain=domain.name, duty="muster", **helps)
    _begin(game, game.cast[domain.council["Marshal"]], duty)


@act("Collect higher taxes", "K.domain.23", _duty("Steward"))
def tax(game: Knights, seat: str, domain: Domain, **helps: Any) -> None:
    duty = Task(
        "collect higher taxes", game.state.now + SEASON, "cha", risk="disaster", duty="taxes", **helps
    )
    duty.domain = domain.name
    _begin(game, game.cast[domain.council["Steward"]], duty)


def task_pool(game: Knights, who: Character, work: Task) -> Pool:
    domain = game.state.domains.get(work.domain)
    return save_pool(
        game, who, work.trait, work.skill, 0, ["Misrule"] if domain and in_misrule(domain) else []
    )


def conclude(game: Knights, who: Character) -> None:
    work, who.task = who.task, None
    if work is None:
        return
    passed = work.ruling == "certain" or (
        work.ruling == "save" and roll_save(game, who, work.virtue, task_pool(game, who, work))
    )
    cost = aside(not passed and work.cost and f"the cost: {work.cost}")
    concluded(game, who=who, result="achieves" if passed else "fails", aim=work.aim, cost=cost)
    if domain := game.state.domains.get(work.domain):
        _affect(game, domain, work, passed)


def _affect(game: Knights, domain: Domain, work: Task, passed: bool) -> None:
    if work.duty == "muster":
        for place in [place for place in domain.places if may_raise(game, place)]:
            place.awaits = passed
            if not passed:
                _raise(game, domain, place, "Conscripts")
    elif passed and work.duty == "taxes":
        domain.treasury += 1
        taxed(game, domain=domain, treasury=domain.treasury)
    elif not passed and work.risk:
        (roll_plight if work.risk == "plight" else roll_disaster)(game, domain)


def _raise(game: Knights, domain: Domain, place: Place, kind: str) -> None:
    ruler = game.cast.get(domain.ruler)
    name = f"{'Footmen' if kind == 'Mercenaries' else kind} of {place.name}"
    warband = enter(game, PROFILES[kind], name, ruler.side if ruler else "company")
    warband.raised, warband.master = True, domain.ruler
    place.warband, place.awaits = warband.id, False
    raised(game, place=place, who=warband)


def _levying(game: Knights, seat: str) -> Fields:
    waiting = {d.name: [(p.name, p) for p in d.places if p.awaits] for d in game.ruled_by(seat)}
    places = {name: acts.numbered("Place", found) for name, found in waiting.items() if found}
    return {
        "domain": domain_of(game.state.domains[name] for name in places),
        "place": Depends("domain", places),
        "kind": word(
            "Warband", {kind: kind.replace("Mercenaries", "Equal to Mercenaries") for kind in LEVIES}
        ),
    }


@act("Choose a Warband", "K.domain.20", _levying)
def levy(game: Knights, seat: str, domain: Domain, place: Place, kind: str) -> None:
    _raise(game, domain, place, kind)
