"""What each government, deity, trait, technology and Improvement adds."""

import pytest

from moothall.games.nations.lore import usual_lore
from tests.games.nations.table import WIN, Table, case

# A Monarchy of VARRUN has a Limit of 3 and no RP.
SUMS = [
    case(["N.government.1", "N.deity.3"], "20", 3, 0),
    case("N.government.2", "20 republic", 2, 1),
    case("N.government.3", "20+temple 21+temple 29+temple theocracy", 2, 1),
    case(["N.government.4", "N.capital.1"], "*20 horde", 6, 1),
    case("N.deity.4", "20 ismere", 2, 1),
    case(["N.trait.5", "N.trait.7"], "20 scholarly numerous", 4, 1),
    case(["N.trait.14", "N.trait.15"], "*20 unlettered sparse", 3, 1),
    case("N.research.2", "20 horde unlettered", 5, 0),
    case(["N.army.2", "N.army.1"], "20+populous 21+populous", 5, 0),
    case("N.build.12", "20+settlement", 4, 0),
    case("N.build.13", "20+city", 5, 0),
    case(["N.build.14", "N.build.15"], "20+metropolis", 6, 2),
    case(["N.build.18", "N.research.1"], "20+academy 21+academy", 3, 4),
    case("N.tech.9", "20 hospitals", 7, 0),
    case("N.tech.10", "20 writing", 3, 1),
    case("N.tech.12", "20 mathematics", 3, 3),
    case("N.tech.14", "20 ritual", 3, 0),
    case(["N.tech.14", "N.tech.15"], "20+temple 21+temple ritual monasticism", 4, 2),
    case("N.tech.19", "20 drill", 4, 0),
    case("N.tech.24", "19 20 21 29 30 11 farming", 4, 0),
    case("N.tech.27", "20+populous 21+populous census", 7, 0),
    case("N.plague.5", "20+city+academy+infected", 5, 2),
]


@pytest.mark.parametrize(("sheet", "limit", "points"), SUMS)
def test_limit_and_research_points(sheet, limit, points):
    table = Table(A=sheet, B="54")
    assert (table.limit(), table.points()) == (limit, points)


@pytest.mark.rule("N.build.15")
def test_towns_may_be_cumulative():
    table = Table({"cumulative_towns": True}, A="20+metropolis 21+city", B="54")
    assert (table.limit(), table.points(), table.defence(20), table.defence(21)) == (3 + 6 + 3, 2, 2, 1)


DEFENCES = [
    case("N.map.5", "20", 0),
    case("N.map.5", "11", 0),
    case("N.map.6", "10", -1),
    case("N.map.7", "24", 1),
    case("N.deity.2", "24 elkaton", 2),
    case("N.deity.2", "20 elkaton", 0),
    case("N.deity.6", "10 aurakh", 0),
    case("N.deity.7", "11 sylveth", 1),
    case("N.trait.4", "20 stalwart", 1),
    case("N.trait.13", "20 unready", -1),
    case("N.capital.1", "*20", 1),
    case("N.tech.1", "*20 masonry", 2),
    case("N.tech.1", "20 masonry", 0),
    case("N.build.13", "20+city", 1),
    case("N.build.14", "20+metropolis", 1),
    case("N.build.16", "20+temple+settlement", 1),
    case(["N.build.17", "N.combat.15"], "20+fort", 2),
    case(["N.tech.17", "N.basics.6"], "20+temple sanctuary ismere", 2),
    case(["N.tech.17", "N.basics.6"], "20+temple sanctuary", 1),
    case("N.tech.21", "20 tactics", 1),
    case("N.tech.25", "10 irrigation", 0),
    case(["N.tech.26", "N.basics.1"], "11 forestry sylveth", 2),
]


@pytest.mark.parametrize(("sheet", "defence"), DEFENCES)
def test_defence(sheet, defence):
    assert Table(A=sheet, B="54").defence(sheet.split()[0].split("+")[0].strip("*")) == defence


ATTACKS = [
    case("N.trait.3", "20:1 warlike", "21:1", 1),
    case("N.trait.12", "20:1 timid", "21:1", -1),
    case(["N.tech.20", "N.tech.23"], "20:1 ironworking steel", "21:1", 2),
    case("N.combat.4", "21:1", "22:1", -1),
    case(["N.combat.4", "N.map.9"], "16:1", "15:1", -1),
    case("N.deity.5", "21:1 oshuna", "22:1", 0),
    case("N.trait.10", "21:1 seafarers", "22:1", 0),
    case("N.trait.10", "16:1 seafarers", "15:1", -1),
    case("N.trait.9", "16:1 mountaineers", "15:1", 0),
    case("N.tech.4", "16:1 roads", "15:1", 0),
    case("N.tech.4", "21:1 roads", "22:1", 0),
    case("N.deity.6", "20:1 aurakh", "10:1", 1),
    case("N.deity.7", "20:1 sylveth", "11:1", 1),
    case("N.tech.18", "20:1 zealotry", "21:1 ismere", 1),
    case("N.tech.18", "20:1 zealotry", "21:1", 0),
    case("N.tech.22", "20:1 siegecraft", "21:1+city+fort", 2),
    case("N.tech.22", "20:1 siegecraft", "21:1+settlement", 0),
]


@pytest.mark.parametrize(("attacker", "defender", "modifier"), ATTACKS)
def test_attack(attacker, defender, modifier):
    table = Table(A=attacker, B=defender).move("A", attacker[:2], defender[:2], 1, WIN).resolve()
    assert table.events("fought")[0].rounds[0][1] == modifier


@pytest.mark.rule("N.basics.5", "N.combat.10", "N.combat.11")
def test_unclaimed_land_is_heathen_and_defends_as_one_army_without_its_terrain():
    table = Table(A="14:1 zealotry", B="54").move("A", 14, 24, 1, (3, 3)).resolve()
    assert table.events("fought")[0].rounds == ((3, 1, 3, 0),)
    assert table.held(24) == [("A", 1)]


@pytest.mark.rule("N.army.1", "N.build.15", "N.build.1", "N.crusade.3")
def test_example_6_a_grown_realm():
    built = ["+populous"] * 2 + ["+settlement"] * 3 + ["+city", "+metropolis"] + ["+academy"] * 2
    lands = [f"{key}{more}" for key, more in zip(range(2, 22), built + [""] * 11, strict=True)]
    table = Table(A=" ".join(["*1 elkaton", *lands]), B="54")
    assert (table.limit(), table.points(), table.question("A").form.scope.builds) == (13, 8, 3)
    table["A"].crusade = "B"
    assert table.limit() == 15


TREE = {
    "Stoneworking": "masonry 10, architecture 20 masonry, fortifications 30 masonry, roads 40 architecture, "
    "engineering 60 architecture",
    "Health": "herbalism 10, pharmacy 20 herbalism, sanitation 60 pharmacy architecture, "
    "hospitals 80 sanitation",
    "Learning": "writing 10, academics 30 writing, mathematics 50 academics, bureaucracy 80 academics",
    "Religion": "ritual 10, monasticism 30 ritual, holy-war 40 ritual, sanctuary 50 monasticism, "
    "zealotry 80 holy-war",
    "Warfare": "drill 10, ironworking 30 drill, tactics 50 ironworking, siegecraft 60 ironworking masonry, "
    "steel 100 tactics",
    "Agriculture": "farming 10, irrigation 20 farming, forestry 20 farming, census 50 farming writing",
}


@pytest.mark.rule("N.research.6", "N.research.7")
def test_the_tree_is_the_rulebooks():
    lore = usual_lore()
    technologies = [lore[key] for key in lore.of["technology"]]
    for category, listed in TREE.items():
        found = (" ".join((t.id, str(t.cost), *t.needs)) for t in technologies if t.category == category)
        assert ", ".join(found) == listed
    assert (len(technologies), sum(technology.cost for technology in technologies)) == (27, 1060)
