"""The companies on the table: their camps, their terms, their cards and their art."""

from collections import Counter

from msgspec import structs

from moothall.engine import FACES, SCENE, RuleSet
from moothall.engine.scene import Cards, Face, Piece, Place, Scene
from moothall.engine.words import capitalised
from moothall.games.thrones.common.forces.hired import badged
from moothall.games.thrones.common.money.auctions import gold_bid
from moothall.games.thrones.hands import strongest_first
from moothall.games.thrones.interface import faces
from moothall.games.thrones.map.drawing import add_art, circle, figure, lines, placed, shape, solid
from moothall.games.thrones.map.heraldry import LIGHT
from moothall.games.thrones.modules.sellswords.employment import engage
from moothall.games.thrones.modules.sellswords.module import (
    CAVALRY,
    ELEPHANT,
    ENGINE,
    FOOT,
    ROLLS,
    companies,
    deployed,
    module,
    price,
    salary,
    survivors,
)
from moothall.games.thrones.play import Thrones

CAMP = "sellsword-camp"


def company_face(rules: RuleSet, name: str) -> Face:
    return Face(f"company:{name}", capitalised(ROLLS[name].name), ROLLS[name].ability, CAMP)


def unit_face(rules: RuleSet, kind: str) -> Face:
    text = f"{price(rules, [kind])} gold" + ". Attacks at 3, defends at 1" * (kind == ELEPHANT)
    return Face(f"sellsword:{kind}", capitalised(rules.words.name(kind)), text, kind)


def _terms(game: Thrones, name: str) -> Face:
    company, face, spare = companies(game)[name], company_face(game.rules, name), survivors(game, name)
    details: dict[str, object] = {"house": company.employer, "camp": company.camp, "ability": face.text}
    if company.employer:
        spare -= Counter(placed.unit.kind for placed in deployed(game, company.employer))
        details["salary"] = salary(game, company.employer)
        text = "Paid {salary} gold a round by {house}, and camped in {camp}. To hire: {spare}. {ability:raw}"
    elif company.camp:
        text = "In revolt, from a camp in {camp}."
    else:
        text = "To hire: {spare}. {ability:raw}" if spare else "Destroyed."
    said = game.rules.words.say(text, details | {"spare": list(spare.elements())})
    return structs.replace(face, text=said, owner=company.employer)


@module.on(SCENE)
def the_companies(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, name_of = module.state(game), game.rules.words.name
    deciding = any(
        question.kind in (gold_bid, engage) for question in (game.asking.wave if game.asking else ())
    )
    afield = any(company.camp for company in state.companies.values())
    place: Place = "now" if deciding else "status" if afield else "reference"
    terms = [_terms(game, name) for name in state.companies]
    scene.panels.append(Cards(terms, id="companies", title="Free companies", place=place))
    for name, company in state.companies.items():
        if company.camp:
            label = f"Camp of {name_of(name)}" + ", in revolt" * (not company.employer)
            scene.pieces.append(Piece(company.camp, CAMP, label, company.employer, "marker"))
        own = company.cards
        cards = [
            structs.replace(faces.house_card(game.rules, card), spent=card in own.discards)
            for card in strongest_first(game, own.hand) + own.discards
        ]
        title = f"Cards of {name_of(name)}"
        scene.panels.append(Cards(cards, company.employer, id=f"hand-{name}", title=title, place="reference"))
    for area, units in state.turncoats.units.items() if state.turncoats else ():
        for unit in units:
            label = f"{name_of(unit.house)} {name_of(unit.kind)}, about to fight"
            scene.pieces.append(Piece(area, unit.kind, label, unit.house))


_BADGE = shape(circle(44), "#7a2e6b") + lines("M28 28 72 72M72 28 28 72M24 60 40 76M76 60 60 76", LIGHT, 8)
_ELEPHANT = figure(
    "M36 30Q60 20 82 30 94 38 92 58V92H76V72H54V92H38V62z",
    "M44 26Q30 14 16 26 6 36 8 56V80Q8 90 20 88V58Q26 64 36 60 50 50 44 26z",
    detail="M22 38h.1M34 28Q46 40 34 54",
) + solid("M22 58Q26 72 36 70 30 66 29 60z", LIGHT)
add_art(
    module,
    {
        FOOT: badged("footman", _BADGE),
        CAVALRY: badged("knight", _BADGE),
        ENGINE: badged("siege-engine", _BADGE),
        ELEPHANT: _ELEPHANT + placed(_BADGE, 76, 74, 0.5),
        CAMP: figure("M50 26V4L74 11 54 18V26z", "M6 90 50 22 94 90z", detail="M34 88 50 52 66 88"),
    },
)
module.register(FACES, {"company": company_face, "sellsword": unit_face})
