"""What befalls a Domain: Luck Rolls, Plights, Disasters and the harvest."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from moothall.games.knights.clock import SEASON
from moothall.games.knights.company.harm import add_burden, set_glory
from moothall.games.knights.company.saves import luck_of
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying, aside
from moothall.games.knights.standing import honour_of, worthy
from moothall.games.knights.state import Domain, Office
from moothall.games.knights.stock import PLIGHTS

T = TypeVar("T")
OFFICES: tuple[Office, ...] = ("Steward", "Marshal", "Sheriff", "Envoy")
TOO_MANY_PLIGHTS = 3
FORECASTS = {"bad": "far too little food", "mixed": "hard choices", "good": "enough food"}

fated = Saying("Fated", "The luck of {domain}{why}: {dice}, {luck}.", "K.domain.10")
plight_rolled = Saying("PlightRolled", "A Plight for {domain}: d6 = {face}{instead}.", "K.domain.12")
plighted = Saying("Plighted", "{domain} takes {plight}{misrule}.", "K.domain.12", "major")
stricken = Saying("Stricken", "Disaster in {domain}: d6 = {face}, {disaster}.", "K.disaster.1", "major")
lost = Saying("Lost", "{domain} loses {what}.", "K.disaster.1")
forecast = Saying(
    "Forecast", "The harvest of {domain}: d6 = {face}. Winter will bring {food}.", "K.domain.24"
)
pinched = Saying("Pinched", "The ruler of {domain} must pay 1 coffer or take Misery.", "K.domain.25", "major")


def in_misrule(domain: Domain) -> bool:
    return len(domain.plights) >= TOO_MANY_PLIGHTS


def troubles(game: Knights, domain: Domain) -> list[str]:
    """Why its Luck Rolls keep the lower of two dice."""
    ruler = game.cast.get(domain.ruler)
    causes = {
        "an empty council seat": len(domain.council) < len(OFFICES),
        "an unworthy ruler": not ruler or ruler.dead or not worthy(ruler, honour_of(domain)),
        "turmoil": domain.turmoil,
    }
    return [cause for cause, holds in causes.items() if holds]


def add_plight(game: Knights, domain: Domain, plight: str) -> None:
    domain.plights.append(plight)
    third = len(domain.plights) == TOO_MANY_PLIGHTS
    plighted(game, domain=domain, plight=plight, misrule=", and falls into Misrule" * third)


def roll_plight(game: Knights, domain: Domain) -> None:
    face, ruler = game.dice.roll(6, "plight", domain.name), game.cast.get(domain.ruler)
    plight_rolled(game, domain=domain, face=face, instead=". Instead its ruler loses 2 Glory" * (face == 6))
    if face < 6:
        add_plight(game, domain, list(PLIGHTS)[face - 1])
    elif ruler and not ruler.dead:
        set_glory(game, ruler, ruler.glory - 2)


def roll_luck(game: Knights, domain: Domain) -> None:
    for _ in range(1 + domain.seat_of_power):
        causes = troubles(game, domain)
        faces = [game.dice.roll(6, "luck", domain.name) for _ in range(1 + bool(causes))]
        dice, luck = (
            f"d6 = {'the lower of ' * bool(causes)}{' and '.join(map(str, faces))}",
            luck_of(min(faces)),
        )
        fated(game, domain=domain, why=aside(*causes), dice=dice, luck=luck)
        if luck != "good":
            (roll_disaster if luck == "bad" else roll_plight)(game, domain)


def _by_lot(game: Knights, domain: Domain, among: Sequence[T]) -> T:
    return among[game.dice.roll(len(among), "lot", domain.name) - 1 if len(among) > 1 else 0]


def vacate(game: Knights, domain: Domain, office: Office) -> None:
    holder = game.cast[domain.council.pop(office)]
    if holder.task and holder.task.domain == domain.name:
        holder.task = None


def _raiders(game: Knights, domain: Domain) -> None:
    if shires := domain.places[1:]:
        shire = _by_lot(game, domain, shires)
        shire.barred_until, shire.awaits = game.state.now + SEASON, False
        lost(game, domain=domain, what=f"any new Warband from {shire.name} for 12 Weeks")


def _theft(game: Knights, domain: Domain) -> None:
    if domain.treasury:
        domain.treasury = 0
        lost(game, domain=domain, what="its treasury")


def _treachery(game: Knights, domain: Domain) -> None:
    if filled := [office for office in OFFICES if office in domain.council]:
        office = _by_lot(game, domain, filled)
        lost(game, domain=domain, what=f"its {office}, {game.cast[domain.council[office]].name}")
        vacate(game, domain, office)


def _fire(game: Knights, domain: Domain) -> None:
    for work in domain.works:
        lost(game, domain=domain, what=f"an unfinished work: {work.name}")
    domain.works = []


def _pretender(game: Knights, domain: Domain) -> None:
    domain.pretender = True
    if (ruler := game.cast.get(domain.ruler)) and not ruler.dead:
        add_burden(game, ruler, "Dread")


DISASTERS: tuple[tuple[str, tuple[str, ...], Callable[[Knights, Domain], None] | None], ...] = (
    ("Blight", ("Famine", "Misery"), None),
    ("Raiders", ("Panic",), _raiders),
    ("Theft", ("Debt",), _theft),
    ("Treachery", ("Chaos",), _treachery),
    ("Fire or flood", ("Misery",), _fire),
    ("Pretender", ("Chaos",), _pretender),
)


def roll_disaster(game: Knights, domain: Domain) -> None:
    face = game.dice.roll(6, "disaster", domain.name)
    name, plights, effect = DISASTERS[face - 1]
    stricken(game, domain=domain, face=face, disaster=name)
    if effect:
        effect(game, domain)
    for plight in plights:
        add_plight(game, domain, plight)


def roll_harvest(game: Knights, domain: Domain) -> None:
    face = game.dice.roll(6, "harvest", domain.name)
    domain.forecast, domain.food_found = face, False  # type: ignore[assignment]
    forecast(game, domain=domain, face=face, food=FORECASTS[luck_of(face)])


def face_winter(game: Knights, domain: Domain) -> None:
    outlook = luck_of(domain.forecast) if domain.forecast and not domain.food_found else "good"
    if outlook == "mixed" and domain.treasury:
        domain.hard_choice = True
        pinched(game, domain=domain)
    elif outlook != "good":
        add_plight(game, domain, "Famine" if outlook == "bad" else "Misery")
