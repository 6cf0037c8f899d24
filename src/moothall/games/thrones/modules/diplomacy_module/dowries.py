"""What each house brings to a union."""

from moothall.engine import Event, Term
from moothall.engine.forms import Form, yes_or_no
from moothall.games.thrones.combat.fight import COMBAT_ENDED
from moothall.games.thrones.combat.neutral import AGAINST_NEUTRAL
from moothall.games.thrones.combat.strength import STRENGTH, SWORDS
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.common.causes import add_causes
from moothall.games.thrones.common.money.purses import gain_gold
from moothall.games.thrones.common.objectives.rule import COLUMNS
from moothall.games.thrones.modules.diplomacy_module.module import Options, module
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Side
from moothall.games.thrones.steps.setup import shuffle_decks
from moothall.games.thrones.steps.westeros import RESHUFFLED
from moothall.games.thrones.supply import promotable, reconcile
from moothall.games.thrones.units import Placed, replace_units, stock

# Each dowry's row in the rulebook, and its gist.
DOWRIES = {
    "stark": (52, "March orders have +1 in a round with Winter is Coming in deck I."),
    "lannister": (53, "{gold} gold, and the right to two debts."),
    "baratheon": (54, "A sword for every 2 strength by which a combat is won."),
    "greyjoy": (55, "+1 for each sea area that supports a land combat."),
    "tyrell": (56, "+1 when a knight attacks or defends."),
    "martell": (57, "+1 in its home provinces."),
    "arryn": (58, "After each combat won, a footman may become a knight."),
}

add_causes(module, {"gold-dowry": ("a dowry", "diplomacy-module.51")})
add_causes(
    module,
    {f"{h}-dowry": (f"the {h.title()} dowry", f"diplomacy-module.{row}") for h, (row, _) in DOWRIES.items()},
)
wed = module.rule("wed", when=lambda game: bool(module.state(game).dowries))


@module.event("{house} receives the dowry of {giver}: {gist:raw}", "diplomacy-module.51", "major")
class DowryGiven(Event, frozen=True):
    house: str
    giver: str
    gist: str


def dowry_of(game: Thrones, giver: str) -> str:
    """A house that sits in another's place, and so scores by its column, gives that house's dowry."""
    return giver if giver in DOWRIES else game.rules[COLUMNS].get(giver, giver)


def gist_of(game: Thrones, giver: str) -> str:
    return DOWRIES.get(dowry_of(game, giver), (0, "{gold} gold."))[1].format(gold=game.options(Options).dowry)


def has_dowry(game: Thrones, house: str, dowry: str) -> bool:
    giver = module.state(game).dowries.get(house)
    return giver is not None and dowry_of(game, giver) == dowry and house in game.players


def give_dowry(game: Thrones, giver: str, house: str) -> None:
    module.state(game).dowries[house] = giver
    game.announce(DowryGiven(house, giver, gist_of(game, giver)))
    if (dowry := dowry_of(game, giver)) == "lannister" or dowry not in DOWRIES:
        cause = "lannister-dowry" if dowry in DOWRIES else "gold-dowry"
        gain_gold(game, house, game.options(Options).dowry, cause)


@module.step("Set-up", after=shuffle_decks)
def note_home_provinces(game: Thrones) -> None:
    for house in game.state.houses:
        manned = [area for area in game.occupied(house) if area in game.board.lands]
        module.state(game).provinces[house] = list(dict.fromkeys(game.homes_of(house) + manned))


@module.on(RESHUFFLED)
def winter_comes(game: Thrones, deck: str) -> None:
    if deck == next(iter(game.state.westeros_decks)):
        module.state(game).winter_round = game.state.round


def winter_marches(game: Thrones, side: Side, *_: object) -> Term | None:
    winter = module.state(game).winter_round == game.state.round
    if winter and side.order and has_dowry(game, side.house, "stark"):
        return Term(1, "stark-dowry", part="order")
    return None


wed.adds_to(STRENGTH)(winter_marches)
wed.adds_to(AGAINST_NEUTRAL)(winter_marches)


@wed.adds_to(STRENGTH)
def ships_knights_and_homeland(game: Thrones, side: Side) -> list[Term]:
    house, terms = side.house, []
    for area in support_of(game, side) if side.area in game.board.lands else ():
        if game.board.areas[area].kind == "sea" and has_dowry(game, game.state.orders[area].house, "greyjoy"):
            terms.append(Term(1, "greyjoy-dowry", (area,), "support"))
    if has_dowry(game, house, "tyrell") and any(
        game.is_a(u, "knight") for u in game.standing(house, side.area)
    ):
        terms.append(Term(1, "tyrell-dowry"))
    if has_dowry(game, house, "martell") and side.area in module.state(game).provinces.get(house, ()):
        terms.append(Term(1, "martell-dowry"))
    return terms


@wed.adds_to(SWORDS)
def fury(game: Thrones, side: Side) -> Term | None:
    if not side.cards or not has_dowry(game, side.house, "baratheon"):
        return None
    own, other = ((s.strength or STRENGTH.total(game, s)).value for s in (side, game.opponent(side)))
    return Term((own - other) // 2, "baratheon-dowry") if own - other >= 2 else None


@module.question(
    "The Arryn dowry: does {house} turn a footman in {area} into a knight?",
    "diplomacy-module.58",
    "knighting",
)
def dub(game: Thrones, house: str, area: str) -> Form[bool]:
    return yes_or_no()


module.instruction(
    "always-dub",
    "Always knight a footman by the Arryn dowry",
    {dub: lambda *_: True},
    rule="diplomacy-module.58",
    usual=True,
)


@wed.at(COMBAT_ENDED)
async def knighthood(game: Thrones) -> None:
    side = next(filter(game.won, game.combat.sides), None)
    if side is None or not has_dowry(game, side.house, "arryn") or stock(game, side.house)["knight"] < 1:
        return
    house, area = side.house, side.area
    footmen = promotable(game, house, (Placed(area, unit) for unit in game.standing(house, area)))
    if footmen and await dub(game, house, area):
        replace_units(game, footmen[:1], "knight", "arryn-dowry")
        await reconcile(game, house)
