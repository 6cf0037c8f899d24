"""The people about a ruler: the council, the Circle and the Court."""

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights.acts import (
    Fields,
    Pick,
    Writing,
    act,
    domain_of,
    numbered,
    one,
    people,
    room_for,
    word,
)
from moothall.games.knights.characters import Character
from moothall.games.knights.company.cast import enter
from moothall.games.knights.play import Knights
from moothall.games.knights.realm.fortune import OFFICES, vacate
from moothall.games.knights.sayings import Saying, aside
from moothall.games.knights.state import Courtier, Domain, Office
from moothall.games.knights.stock import PROFILES

ROLES = ("Courtier", "Official", "Petitioner", "Seer")

appointed = Saying("Appointed", "{who} is {now} {office} of {domain}.", "K.domain.3")
circled = Saying("Circled", "{who} {does} the Circle of {domain}.", "K.domain.6")
courted = Saying("Courted", "{who}, {role}, {does} the Court of {domain}{leverage}.", "K.domain.7")


def _appointing(game: Knights, seat: str) -> Fields:
    among = (who for who in game.living if who.human and who.side == "company")
    return {
        "domain": domain_of(game.ruled_by(seat)),
        "office": word("Seat", OFFICES),
        "who": Pick("Who", {"": ("Somebody new", None)} | people(among)),
        "name": Depends("who", {"": Writing("Their name")}),
    }


@act("Grant a council seat", "K.domain.3", _appointing)
def appoint(
    game: Knights, seat: str, domain: Domain, office: Office, who: Character | None, name: str = ""
) -> None:
    who = who or enter(game, PROFILES["Commoner"], name or f"The {office}")
    if who.id == domain.ruler:
        raise Refusal("The ruler holds no seat on the council.", "K.domain.4")
    if any(who.id in each.council.values() for each in game.state.domains.values()):
        raise Refusal(f"{who.name} already holds a council seat.", "K.domain.4")
    if office in domain.council:
        unseat(game, domain, office)
    domain.council[office] = who.id
    appointed(game, who=who, now="now", office=office, domain=domain)


def unseat(game: Knights, domain: Domain, office: Office) -> None:
    appointed(game, who=game.cast[domain.council[office]], now="no longer", office=office, domain=domain)
    vacate(game, domain, office)


def _revoking(game: Knights, seat: str) -> Fields:
    domains = [domain for domain in game.ruled_by(seat) if domain.council]
    offices = Depends("domain", {domain.name: word("Seat", list(domain.council)) for domain in domains})
    return {"domain": domain_of(domains), "office": offices}


@act("Revoke a council seat", "K.domain.3", _revoking)
def revoke(game: Knights, seat: str, domain: Domain, office: Office) -> None:
    unseat(game, domain, office)


def _circling(game: Knights, seat: str) -> Fields:
    knights = (who for who in game.living if who.kind == "knight")
    return {"domain": domain_of(game.ruled_by(seat)), "who": one(knights)}


@act("Admit to the Circle, or not", "K.domain.6", _circling)
def circle(game: Knights, seat: str, domain: Domain, who: Character) -> None:
    if who.id == domain.ruler:
        raise Refusal(f"The Circle advises {who.name}, and is made of other Knights.")
    leaves = who.id in domain.circle
    (domain.circle.remove if leaves else domain.circle.append)(who.id)
    circled(game, who=who, does="leaves" if leaves else "joins", domain=domain)


def _courting(game: Knights, seat: str) -> Fields:
    return {
        "domain": domain_of(game.ruled_by(seat)),
        "name": Writing("Name", usual="A stranger"),
        "role": word("Role", ROLES),
        "leverage": Writing("Leverage over the ruler, if any", 120),
    }


@act("Bring to Court", "K.domain.7", _courting, referee=True)
def court(game: Knights, seat: str, domain: Domain, name: str, role: str, leverage: str) -> None:
    """Somebody of the same name is replaced, which is how a Courtier gains leverage."""
    domain.court = [member for member in domain.court if member.name != name]
    room_for(domain.court)
    domain.court.append(Courtier(name, role, leverage))
    domain.pretender &= not leverage
    held = aside(leverage and f"leverage: {leverage}")
    courted(game, who=name, role=role, does="is at", domain=domain, leverage=held)


def _banishing(game: Knights, seat: str) -> Fields:
    courts = {d.name: numbered("Who", ((m.name, m) for m in d.court)) for d in game.ruled_by(seat) if d.court}
    return {
        "domain": domain_of(game.state.domains[name] for name in courts),
        "member": Depends("domain", courts),
    }


@act("Send from Court", "K.domain.7", _banishing, referee=True)
def leave_court(game: Knights, seat: str, domain: Domain, member: Courtier) -> None:
    domain.court.remove(member)
    courted(game, who=member, role=member.role, does="leaves", domain=domain, leverage="")
