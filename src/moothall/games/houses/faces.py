"""What everything is called, and how it looks as a card or an option."""

from moothall.atlas.colours import colour_face
from moothall.atlas.heraldry import BANNERS
from moothall.engine import FACES, NAMES, RuleSet
from moothall.engine.scene import Face
from moothall.games.houses.base import base
from moothall.games.houses.options import Options
from moothall.games.houses.realm import realm_of
from moothall.games.houses.steps.ballot import AGAINST, DENOUNCEMENT, FOR
from moothall.games.houses.steps.court import TIES_GAIN
from moothall.games.houses.steps.founding import STYLE
from moothall.games.houses.steps.opening import PRESTIGIOUS_INCOME
from moothall.games.houses.tables import (
    ASPECTS,
    CONTEST,
    DENOUNCE,
    RANKS,
    RESOURCES,
    STRENGTHEN_TIES,
    TRAITS,
)


def area(rules: RuleSet, land: str) -> Face:
    return Face(f"area:{land}", rules.words.name(land), area=land)


def house(rules: RuleSet, name: str) -> Face:
    return Face(f"house:{name}", name.removeprefix(STYLE), art="shield", owner=name)


def aspect(rules: RuleSet, name: str) -> Face:
    return Face(f"aspect:{name}", rules.words.name(name), art=name)


def trait(rules: RuleSet, name: str) -> Face:
    favoured = TRAITS[name]
    text = f"+1 die in {rules.words.name(favoured)}" if favoured else f"+{PRESTIGIOUS_INCOME} Prestige a Turn"
    return Face(f"trait:{name}", rules.words.name(name), text, f"emblem-{favoured or 'prestige'}")


def resource(rules: RuleSet, name: str) -> Face:
    its = RESOURCES[name]
    text = f"+{its.bonus} in {rules.words.name(its.aspect) if its.aspect else 'every Aspect'}"
    return Face(f"resource:{name}", its.name, text, name)


def rank(rules: RuleSet, name: str) -> Face:
    its = RANKS[name]
    votes = its.cumulative_votes if rules.options[Options].cumulative_votes else its.votes
    gives = f"{votes} votes, 2 attacks" if its.attacks > 1 else f"{votes} votes"
    text = f"{its.cost} Prestige and {its.territories} Territories. {gives}."
    return Face(f"rank:{name}", rules.words.name(name), text, "coronet")


def title(rules: RuleSet, name: str) -> Face:
    its, say = realm_of(rules).titles[name], rules.words.name
    where = "in its region" if rules.options[Options].landgrave_local else "anywhere"
    text = {
        "arch": f"+1 die in {say(its.aspect)}",
        "landgrave": f"+{its.needs} on rolls {where}. Needs {its.needs} of its {len(its.lands)} Territories",
        "margrave": f"+1 die defending {say(its.lands)}",
        "prince": "+1 vote at Court",
    }[its.kind]
    region = its.name.removeprefix("Landgrave of ")
    if its.kind == "landgrave" and not all(region in say(land) for land in its.lands):
        text += f": {say(its.lands)}"
    return Face(f"title:{name}", its.name, text, f"emblem-{its.aspect}" if its.aspect else its.kind)


def action(rules: RuleSet, name: str) -> Face:
    text = {
        STRENGTHEN_TIES: f"Gain {TIES_GAIN} Prestige" + ", by vote" * rules.options[Options].vote_on_ties,
        DENOUNCE: f"A House loses {DENOUNCEMENT} Prestige, by vote",
        CONTEST: "Claim a title, and 1 Prestige a Turn",
    }[name]
    return Face(f"action:{name}", rules.words.name(name), text)


def vote(rules: RuleSet, side: str) -> Face:
    if side in (FOR, AGAINST):
        return Face(f"vote:{side}", side.title())
    return Face(f"vote:{side}", f"For {side.removeprefix(STYLE)}", art="shield", owner=side)


base.register(
    NAMES,
    {name: name.title() for name in (*ASPECTS, *TRAITS, *RANKS, DENOUNCE, CONTEST)}
    | {STRENGTHEN_TIES: "Strengthen Ties"}
    | {seat: banner.name for seat, banner in BANNERS.items()},
)
base.register(
    FACES,
    {face.__name__: face for face in (area, house, aspect, trait, rank, title, action, vote)}
    | {"colour": colour_face},
)
