"""A Nation's sums, each as labelled terms: its Limit, its RP, its builds and its modifiers in battle."""

from moothall.games.nations import effects
from moothall.games.nations.effects import Powers, Terms, total
from moothall.games.nations.play import Nations
from moothall.games.nations.tables import (
    CITY,
    CUMULATIVE,
    DESERT,
    FORT,
    IMPROVEMENTS,
    METROPOLIS,
    MOUNTAINS,
    OPEN,
    POPULOUS,
    TEMPLE,
)

CAPITAL, CRUSADE = "capital", "crusade"
CRUSADE_LIMIT = 2
PROVINCES_A_BUILD = 10
_STRONGHOLDS = frozenset((FORT, CITY, METROPOLIS))
# What each thing owned gives, without and with cumulative towns.
_RATES = {
    (what, cumulative): [(thing, rate) for thing, rate in rates.items() if rate]
    for cumulative, built in ((False, IMPROVEMENTS), (True, CUMULATIVE))
    for what, rates in (
        (effects.LIMIT, {CAPITAL: 1, POPULOUS: 1} | {kind: its.limit for kind, its in built.items()}),
        (effects.RP, {CAPITAL: 2} | {kind: its.research for kind, its in built.items()}),
    )
}


def _income(game: Nations, nation: str, what: str) -> Terms:
    """What its land, Improvements and powers give of Limit or RP."""
    provinces, terrain, powers = game.state.provinces, game.land.terrain, game.powers(nation)
    owned = [CAPITAL] if provinces[game.state.nations[nation].capital].owner == nation else []
    for key in (lands := game.lands_of(nation)):
        owned += provinces[key].improvements
        if provinces[key].populous:
            owned.append(POPULOUS)
    rates = _RATES[what, game.table.cumulative_towns]
    terms = [(thing, rate * owned.count(thing)) for thing, rate in rates if thing in owned]
    for source, effect in powers.scaling:
        if effect.what == what:
            count = owned.count(effect.of) or [terrain[key] for key in lands].count(effect.of)
            if times := count // effect.every if effect.every else min(1, count):
                terms.append((source, effect.amount * times))
    return (*terms, *powers.terms(what))


def crusades(game: Nations, nation: str, against: str | None = None, called: int = 0) -> int:
    """How many times the Crusades of its faith count for it, with any that it has yet to have `called`."""
    nations = game.state.nations
    for its in nations.values():
        if its.crusade and its.deity == nations[nation].deity and against in (None, its.crusade):
            called += 1
    return called if game.table.crusades_stack else min(1, called)


def limit_terms(game: Nations, nation: str, called: int = 0) -> Terms:
    terms, times = _income(game, nation, effects.LIMIT), crusades(game, nation, None, called)
    return (*terms, (CRUSADE, CRUSADE_LIMIT * times)) if times else terms


def limit(game: Nations, nation: str, called: int = 0) -> int:
    return max(0, total(limit_terms(game, nation, called)))


def research_terms(game: Nations, nation: str) -> Terms:
    return _income(game, nation, effects.RP)


def research_points(game: Nations, nation: str) -> int:
    return max(0, total(research_terms(game, nation)))


def builds(powers: Powers, provinces: int) -> int:
    return max(0, 1 + provinces // PROVINCES_A_BUILD + powers.total(effects.BUILDS))


def attack_terms(game: Nations, nation: str, target: str, calling: str | None = None) -> Terms:
    """All but the border's penalty. `calling` is the target of a Crusade that is still among its orders."""
    powers, province = game.powers(nation), game.state.provinces[target]
    terms = powers.terms(effects.ATTACK) + powers.terms(effects.ATTACK_INTO[game.land.terrain[target]])
    if game.is_heathen(nation, province.owner):
        terms += powers.terms(effects.ZEAL)
    if not _STRONGHOLDS.isdisjoint(province.improvements):
        terms += powers.terms(effects.SIEGE)
    if province.owner and (times := crusades(game, nation, province.owner, calling == province.owner)):
        terms += ((CRUSADE, times),)
    return terms


def hindrance(game: Nations, nation: str, origin: str, target: str) -> str | None:
    """The Crossing or Pass that costs an attacker 1."""
    border = game.land.borders[origin][target]
    return None if border == OPEN or effects.UNHINDERED[border] in game.powers(nation) else border


def defence_terms(game: Nations, target: str, attacker: str | None) -> Terms:
    province = game.state.provinces[target]
    if not (owner := province.owner):
        return ()
    powers, terrain = game.powers(owner), game.land.terrain[target]
    terms = powers.terms(effects.DEFENCE) + powers.terms(effects.DEFENCE_IN[terrain])
    if terrain == MOUNTAINS:
        terms += ((MOUNTAINS, 1),)
    elif terrain == DESERT and effects.DESERT_BORN not in powers:
        terms += ((DESERT, -1),)
    if game.is_capital(target):
        terms += ((CAPITAL, 1), *powers.terms(effects.HOME_DEFENCE))
    for kind in province.improvements:
        if bonus := game.improvements[kind].defence:
            terms += ((kind, bonus),)
    if attacker and TEMPLE in province.improvements and game.is_heathen(owner, attacker):
        terms += powers.terms(effects.SANCTUARY)
    if attacker and (times := crusades(game, owner, attacker)):
        terms += ((CRUSADE, times),)
    return terms


def defenders(game: Nations, target: str) -> int:
    province = game.state.provinces[target]
    return province.armies if province.owner else 1


def lead(game: Nations, nation: str, origin: str, target: str, calling: str | None = None) -> int:
    """By how much an Army's Attack over this border exceeds the Defence."""
    attack = total(attack_terms(game, nation, target, calling)) - bool(
        hindrance(game, nation, origin, target)
    )
    return attack - total(defence_terms(game, target, nation))
