"""Founding and ruling a Domain: its ruler, values, Plights and treasury."""

from typing import Any

from moothall.engine.forms import Depends
from moothall.engine.words import unlike
from moothall.games.knights.acts import Fields, Writing, act, domain_of, flag, number, one, room_for, word
from moothall.games.knights.characters import Character
from moothall.games.knights.clock import WEEK, span
from moothall.games.knights.play import Knights
from moothall.games.knights.realm import fortune
from moothall.games.knights.realm.council import unseat
from moothall.games.knights.sayings import Saying
from moothall.games.knights.standing import honour_of
from moothall.games.knights.state import REFEREE, Domain, Place
from moothall.games.knights.stock import PLIGHTS

LONG_ABSENCE = 4 * WEEK
SEASONS_OF_TURMOIL = 2
MOST_SHIRES = 12
VALUES = {
    "treasury": ("Coffers in the treasury", 999),
    "shires": ("Shires", MOST_SHIRES),
    "turmoil": ("Seasons of turmoil", 12),
    "forecast": ("Harvest roll", 6),
}

granted = Saying("Granted", "{who} {takes} {domain}, {honour}.", "K.domain.1", "major")
razed = Saying("Razed", "{domain} passes out of the story.", "K.basics.2")
revalued = Saying("Revalued", "The Referee sets, in {domain}: {what}, {value}.", "K.basics.2")
eased = Saying("Eased", "{domain} is relieved of {plight}{how}.", "K.domain.13")
provisioned = Saying("Provisioned", "Food has been found for the Winter in {domain}.", "K.domain.25")
travelled = Saying("Travelled", "The ruler of {domain} {does}.", "K.domain.9")


def _any(game: Knights) -> Fields:
    return {"domain": domain_of(game.state.domains.values())}


def _terms(game: Knights) -> Fields:
    return {
        "ruler": one(sorted((w for w in game.living if w.human), key=lambda w: not w.played), "Ruler"),
        "seat_of_power": flag("It is a Seat of Power"),
        "by_force": flag("Taken by force"),
    }


def _enthrone(game: Knights, domain: Domain, ruler: Character, seat_of_power: bool, by_force: bool) -> None:
    for office in [office for office, holder in domain.council.items() if holder == ruler.id]:
        unseat(game, domain, office)
    domain.ruler, domain.seat_of_power, domain.away_since = ruler.id, seat_of_power, None
    domain.circle = [member for member in domain.circle if member != ruler.id]
    domain.turmoil = SEASONS_OF_TURMOIL if by_force else domain.turmoil
    for warband in game.named(place.warband for place in domain.places if place.warband):
        warband.master = ruler.id
    granted(
        game, who=ruler, takes="seizes" if by_force else "is given", domain=domain, honour=honour_of(domain)
    )


def _set_shires(domain: Domain, count: int) -> None:
    del domain.places[count + 1 :]
    domain.places += [Place(f"{domain.name} Shire {n}") for n in range(len(domain.places), count + 1)]


def _founding(game: Knights, seat: str) -> Fields:
    return {
        "name": Writing("Name", usual="The Holding"),
        "shires": number("Shires", 0, MOST_SHIRES, 2),
    } | _terms(game)


@act("Grant a Holding", "K.domain.1", _founding, referee=True)
def found(game: Knights, seat: str, name: str, shires: int, **terms: Any) -> None:
    room_for(game.state.domains)
    name = unlike(name, list(game.state.domains))
    domain = game.state.domains[name] = Domain(name, "", [Place(name)])
    _set_shires(domain, shires)
    _enthrone(game, domain, **terms)


@act("Change the ruler", "K.domain.1", lambda game, seat: _any(game) | _terms(game), referee=True)
def enthrone(game: Knights, seat: str, domain: Domain, **terms: Any) -> None:
    _enthrone(game, domain, **terms)


@act("Remove a Domain", "K.basics.2", lambda game, seat: _any(game), referee=True)
def raze(game: Knights, seat: str, domain: Domain) -> None:
    for office in list(domain.council):
        fortune.vacate(game, domain, office)
    del game.state.domains[domain.name]
    razed(game, domain=domain)


def _valuing(game: Knights, seat: str) -> Fields:
    values = Depends("what", {what: number("Value", 0, most) for what, (_, most) in VALUES.items()})
    return _any(game) | {
        "what": word("What", {key: label for key, (label, _) in VALUES.items()}),
        "value": values,
    }


@act("Set a Domain’s value", "K.basics.2", _valuing, referee=True)
def set_domain(game: Knights, seat: str, domain: Domain, what: str, value: int) -> None:
    if what == "shires":
        _set_shires(domain, value)
    else:
        setattr(domain, what, value)
    revalued(game, domain=domain, what=VALUES[what][0], value=value)


def _befalling(game: Knights, seat: str) -> Fields:
    rolls = {"luck": "A Luck Roll", "plight": "A Plight roll", "disaster": "A Disaster roll"}
    return _any(game) | {"what": word("What", rolls | {plight: plight for plight in PLIGHTS})}


@act("Bring trouble", "K.domain.12", _befalling, referee=True)
def befall(game: Knights, seat: str, domain: Domain, what: str) -> None:
    rolls = {"luck": fortune.roll_luck, "plight": fortune.roll_plight, "disaster": fortune.roll_disaster}
    if what in rolls:
        rolls[what](game, domain)
    else:
        fortune.add_plight(game, domain, what)


def _ease(game: Knights, domain: Domain, plight: str, how: str = "") -> None:
    misrule = fortune.in_misrule(domain)
    domain.plights.remove(plight)
    eased(
        game,
        domain=domain,
        plight=plight,
        how=how + ", and its Misrule ends" * (misrule > fortune.in_misrule(domain)),
    )


def _easing(game: Knights, seat: str) -> Fields:
    domains = [domain for domain in game.state.domains.values() if domain.plights]
    plights = Depends("domain", {domain.name: word("Plight", domain.plights) for domain in domains})
    return {"domain": domain_of(domains), "plight": plights}


@act("Relieve a Plight", "K.domain.13", _easing, referee=True)
def ease(game: Knights, seat: str, domain: Domain, plight: str) -> None:
    _ease(game, domain, plight)


@act(
    "Pay a Debt",
    "K.domain.23",
    lambda game, seat: {
        "domain": domain_of(d for d in game.ruled_by(seat) if d.treasury and "Debt" in d.plights)
    },
)
def pay_debt(game: Knights, seat: str, domain: Domain) -> None:
    domain.treasury -= 1
    _ease(game, domain, "Debt", " for 1 coffer")


def _hungry(game: Knights, seat: str) -> Fields:
    return {"domain": domain_of(d for d in game.ruled_by(seat) if 1 <= d.forecast <= 3 and not d.food_found)}


@act("Food was found", "K.domain.25", _hungry, referee=True)
def find_food(game: Knights, seat: str, domain: Domain) -> None:
    domain.food_found = True
    provisioned(game, domain=domain)


def _travelling(game: Knights, seat: str) -> Fields:
    fields: Fields = {"domain": domain_of(game.ruled_by(seat))}
    away = (domain.name for domain in game.state.domains.values() if domain.away_since is not None)
    length = word("The absence was", ("long", "short"), "As the calendar says")
    return fields | {"absence": Depends("domain", dict.fromkeys(away, length))} if seat == REFEREE else fields


@act("Leave or return", "K.domain.9", _travelling)
def travel(game: Knights, seat: str, domain: Domain, absence: str = "") -> None:
    if domain.away_since is None:
        domain.away_since = game.state.now
        travelled(game, domain=domain, does="rides out")
        return
    away, domain.away_since = game.state.now - domain.away_since, None
    travelled(game, domain=domain, does=f"returns after {span(away)}")
    if absence == "long" or (away >= LONG_ABSENCE and not absence):
        fortune.roll_luck(game, domain)
