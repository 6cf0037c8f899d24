"""Orders, marches, musters, bids and cards as people write them on a forum."""

from collections.abc import Iterator

from moothall.engine.forms import Json
from moothall.games.thrones.base import base
from moothall.games.thrones.bidding import bid
from moothall.games.thrones.combat.playing import house_card
from moothall.games.thrones.levies import Mustering
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.steps.marching import Marching
from moothall.games.thrones.steps.planning import Ordering
from moothall.games.thrones.steps.raid import raid
from moothall.post.names import Misread
from moothall.post.phrases import Phrasebook, Said

_SHORT = {
    "consolidate": ("cp", "consolidate", "power"),
    "defense": ("defence", "defend", "def"),
    "march": ("m",),
}
_UNITS = {"fm": "footman", "foot": "footman", "kn": "knight", "se": "siege-engine", "boat": "ship"}

orders = Phrasebook(base, Ordering, "Orders are not being placed now.")
marches = Phrasebook(base, Marching, "It is not this house’s turn to march.")
musters = Phrasebook(base, Mustering, "This house is not mustering now.")
raids = Phrasebook(base, raid, "It is not this house’s turn to raid.")
bids = Phrasebook(base, bid, "No bid is asked of this house now.")
cards = Phrasebook(base, house_card, "No house card is asked of this house now.")


def _token_names(game: Thrones) -> dict[str, str]:
    """A kind alone names its ordinary token, unless there are two, as there are of March."""
    names: dict[str, list[str]] = {}
    for token, order in game.order_types.items():
        if len(order.kinds) != 1 or order.afloat_only:
            continue
        kind = order.kinds[0]
        for word in (kind, *next((short for key, short in _SHORT.items() if kind.startswith(key)), ())):
            called = [f"{word} {order.bonus:+}", f"{word} {order.bonus}"]
            if order.special:
                called += [f"{name} {mark}" for name in (word, *called) for mark in ("*", "star", "special")]
                called += [f"special {word}", f"starred {word}"]
            for name in called + [word] * (not order.special):
                names.setdefault(name, []).append(token)
    return {name: tokens[0] for name, tokens in names.items() if len(tokens) == 1}


@orders.reads("[place|put] {order} in|on|at {area}", "[in] {area} [->] {order}", "{order} {area}")
def place_order(said: Said) -> None:
    areas = said.some("area", "area", said.form.areas)
    token = said.one("order", "order", said.form.tokens.owned, _token_names(said.game))
    for area in areas:
        said.put(token, area)


def _origin(said: Said) -> str:
    origin: str = said.one("origin", "area", said.form.origins)
    said.put(origin, "from")
    return origin


@marches.reads("leave|leaving|drop [a] power|pt|token [token] [behind]")
def leave_power(said: Said) -> None:
    said.put(True, "leave_power")


@marches.reads("stay|hold|remain [put] in|at {origin}", "march|move [from] {origin}")
def stay(said: Said) -> None:
    _origin(said)


@marches.reads(
    "march|move|send {units} from {origin} to|into {area}",
    "march|move from {origin} to|into {area} [with {units}]",
    "[march|move|send] [from] {origin} {units} to|into|-> {area}",
    "[march|move|send] {units} to|into|-> {area} [from {origin}]",
    "[march|move] {origin} to|into|-> {area} [with] [{units}]",
    "attack {area} from {origin} [with {units}]",
)
def move(said: Said) -> None:
    form: Marching = said.form
    sole = form.origins[0] if len(form.origins) == 1 else None
    origin = _origin(said) if "origin" in said else sole
    if said.slots.get("units", "all").lower() not in ("all", "everything", "everyone", "all units"):
        units = said.some("units", "unit-type", said.game.unit_types, _UNITS)
    elif origin is None:
        raise Misread("Say from where they all march.")
    else:
        units = form.army(origin)
    starts = [origin] if origin in form.origins else form.origins
    reach = [area for start in starts for areas in form.reach(start).values() for area in areas]
    said.add({"units": units, "to": said.one("area", "area", reach)}, "moves")


def _levy(said: Said, recruit: str) -> None:
    form: Mustering = said.form
    bought = form.recruits[recruit]
    sites = {castle: form.sites(castle, bought) for castle in form.points}
    if "castle" in said:
        castle = said.one("castle", "area", sites)
        sites = {castle: sites.get(castle, [castle])}
    ways = [(castle, site) for castle, its in sites.items() for site in its]
    if "area" in said:
        named = said.one("area", "area", [area for way in ways for area in way])
        fitting = [way for way in ways if way[1] == named] or [way for way in ways if way[0] == named]
        ways = fitting or [(next(iter(sites)) if "castle" in said else named, named)]
    if len(ways) != 1:
        name = said.game.rules.words.name
        listed = " or ".join(
            f'"in {name(site)}' + f" from {name(at)}" * (at != site) + '"' for at, site in ways
        )
        raise Misread(
            f"Say where: {listed}." if ways else f"There is nowhere to put a {name(recruit)}.", True
        )
    said.add({"castle": ways[0][0], "recruit": recruit, "to": ways[0][1]})


@musters.reads(
    "muster|build|recruit|raise {units} [in|at|into|to {area}] [from {castle}]",
    "[in] {castle} [musters|muster] {units} [in|into|to|-> {area}]",
    "{units} in|at|into {area} [from {castle}]",
)
def muster(said: Said) -> None:
    for recruit in said.some("units", "recruit", said.form.recruits, _UNITS):
        _levy(said, recruit)


@musters.reads(
    "upgrade [a] [footman|fm] to|into {unit} [in|at {castle}]",
    "upgrade [a] [footman|fm] in|at {castle} to|into {unit}",
    "{castle} upgrade [a] [footman|fm] to|into {unit}",
)
def upgrade(said: Said) -> None:
    upgrades = {what.unit: key for key, what in said.form.recruits.items() if what.replaces}
    _levy(said, upgrades[said.one("unit", "unit-type", upgrades, _UNITS)])


@raids.reads("raid {target} from {origin}", "[from] {origin} raid|raids {target}")
def make_raid(said: Said) -> None:
    origins, targets = said.form.fields.values()
    origin = said.one("origin", "area", origins.options)
    reach = targets.cases[origin].options if origin in targets.cases else ()
    said.put(origin, "from")
    said.put(said.one("target", "area", reach), "target")


@bids.reads("bid|bidding|bids {#amount} [power] [token|tokens] [on|for {what}]")
def make_bid(said: Said) -> None:
    said.put(said.number("amount"))


@cards.reads("play|playing|use|choose|card {card}")
def play_card(said: Said) -> None:
    said.put(said.one("card", "card", said.form.options))


@marches.writes
def _march(game: Thrones, form: Marching, march: Json) -> Iterator[str]:
    name, origin = game.rules.words.name, march["from"]
    for each in march.get("moves", ()):
        yield f"March {name(each['units'])} from {name(origin)} to {name(each['to'])}"
    if not march.get("moves"):
        yield f"Stay in {name(origin)}"
    if march.get("leave_power"):
        yield "Leave a power token"


@musters.writes
def _muster(game: Thrones, form: Mustering, levies: Json) -> Iterator[str]:
    name = game.rules.words.name
    for levy in levies:
        bought, castle, site = form.recruits[levy["recruit"]], name(levy["castle"]), name(levy["to"])
        if bought.replaces:
            yield f"Upgrade a footman to {name(bought.unit)} in {castle}"
        else:
            yield f"Muster a {name(levy['recruit'])} in {site}" + f" from {castle}" * (site != castle)


bids.writes(lambda game, form, amount: [f"Bid {amount}"])
cards.writes(lambda game, form, card: [f"Play {game.rules.words.face('card', card).title}"])
