import pytest

from tests.games.houses.table import FAIL, LANDS, Table

ASPECTS = ["military", "economy", "diplomacy", "espionage"]
ARCH = ["arch-marshal", "arch-treasurer", "arch-chamberlain", "arch-cupbearer"]
ALL_BUT_VINLAND = " ".join(land for land in LANDS if land != "vinland")
ALL_BUT_FASTDAM = " ".join(land for land in LANDS if land != "fastdam")


@pytest.mark.rule("H.resource.1", "H.conquest.11", "H.conquest.12", "H.prestige.4", "H.title.1")
@pytest.mark.parametrize(("aspect", "rolls"), [("military", ((4, 2), (3, 1))), ("economy", ((3, 0), (3, 0)))])
def test_example_2_a_first_attack(aspect, rolls):
    table = Table(A="zorich martial", B="dum").attack("A", "palatia", aspect).resolve()
    assert table.rolled == [rolls]
    assert (table.state.holders["palatia"], table.prestige["A"], table.state.titles) == ("A", 2, {})


@pytest.mark.rule("H.conquest.9", "H.conquest.10", "H.prestige.2", "H.prestige.3", "H.prestige.5")
def test_example_3_a_tie():
    table = Table(A="olm western-rexia 6", B="central-rexia honorable 4").pledge("B", **{"central-rexia": 3})
    table.attack("A", "central-rexia", "diplomacy", 2, ([4, 4, 3], [5, 4, 3, 2])).resolve()
    assert table.state.holders["central-rexia"] == "B"
    assert table.prestige == {"A": 4, "B": 2}
    assert (
        "A attacks Central Rexia (B) by Diplomacy and fails: "
        "17 (4+4+3, Resources +4, Prestige +2) against 17 (5+4+3+2 with a die for Honorable, Prestige +3)."
    ) in table.log()


@pytest.mark.rule("H.conquest.10", "H.prestige.1")
@pytest.mark.parametrize(("bid", "holder"), [(15, None), (16, "A")])
def test_enough_prestige_beats_any_dice_by_one(bid, holder):
    table = Table(A="fastdam 99", B="dum").attack("A", "vinland", bid=bid, dice=FAIL).resolve()
    assert table.state.holders.get("vinland") == holder


@pytest.mark.rule("H.conquest.13", "H.prestige.4", "H.prestige.6", "H.prestige.7")
@pytest.mark.parametrize("first", [([5, 5, 5], [5, 4, 4]), FAIL])
def test_example_7_two_attackers(first):
    table = Table(A="jurgia", B="borderia", C="stetia dum").attack("A", "stetia", dice=first)
    table.attack("B", "stetia", dice=([4, 4, 4], [3, 2, 2])).resolve()
    assert table.state.holders["stetia"] == "B"
    assert table.prestige == {"A": 0, "B": 2, "C": -1}
    why = ["A prevails in Stetia by 2, but the greatest margin takes it, and that is 5."]
    assert [line for line in table.log() if "margin" in line] == ([] if first is FAIL else why)


@pytest.mark.rule("H.conquest.13", "H.basics.2")
@pytest.mark.parametrize(("lot", "taker"), [(1, "A"), (2, "B")])
def test_equal_margins_go_by_lot(lot, taker):
    table = Table(A="jurgia", B="borderia").open(**{"margin/stetia": lot})
    assert table.attack("A", "stetia").attack("B", "stetia").resolve().state.holders["stetia"] == taker


@pytest.mark.rule("H.prestige.3", "H.prestige.6")
def test_one_pledge_serves_every_defence_and_each_earns_a_point():
    table = Table(A="jurgia", B="borderia", C="stetia 5").pledge("C", stetia=4)
    table.attack("A", "stetia", dice=FAIL).attack("B", "stetia", dice=FAIL).resolve()
    assert [defence for _, defence in table.rolled] == [(3, 4), (3, 4)]
    assert table.prestige["C"] == 5 - 4 + 2


@pytest.mark.rule("H.prestige.3", "H.conquest.15")
def test_pledges_are_paid_after_bids_in_their_order_and_only_if_attacked():
    table = Table(A="fastdam", B="borderia", C="vinland jurgia dum 7").pledge("C", dum=9, jurgia=3, vinland=3)
    table.attack("A", "vinland", dice=FAIL).attack("B", "jurgia", dice=FAIL)
    table.attack("C", "estia", bid=3, dice=FAIL).resolve()
    paid = {
        event.territory: (event.attacker.prestige, event.defender.prestige)
        for event in table.events("attacked")
    }
    assert paid == {"estia": (3, 0), "jurgia": (0, 3), "vinland": (0, 1)}


@pytest.mark.rule("H.prestige.2", "H.prestige.10", "H.turn.6")
@pytest.mark.parametrize(("prestige", "paid", "left"), [(5, [1, 4], 0), (-2, [0, 0], -2)])
def test_bids_are_paid_in_the_order_listed_and_cut_to_the_purse(prestige, paid, left):
    table = Table(A=f"fastdam count {prestige}", B="dum").attack("A", "burgia", "economy", 4, FAIL)
    table.attack("A", "vinland", "military", 4, FAIL).resolve()
    assert [event.attacker.prestige for event in table.events("attacked")] == paid
    assert table.prestige["A"] == left


@pytest.mark.rule("H.setup.6", "H.setup.7", "H.conquest.6", "H.conquest.7")
@pytest.mark.parametrize(
    ("trait", "favoured"),
    list(zip(["martial", "industrious", "honorable", "", "prestigious"], [*ASPECTS, None], strict=True)),
)
def test_a_trait_gives_a_die_in_its_aspect_to_either_side(trait, favoured):
    for aspect in ASPECTS:
        table = Table(A=f"fastdam {trait}", B=f"vinland {trait}").attack("A", "vinland", aspect).resolve()
        assert [dice for dice, _ in table.rolled[0]] == [4 if aspect == favoured else 3] * 2


@pytest.mark.rule("H.title.3")
@pytest.mark.parametrize(("title", "favoured"), list(zip(ARCH, ASPECTS, strict=True)))
def test_an_arch_title_gives_a_die_in_its_aspect(title, favoured):
    for aspect in ASPECTS:
        table = Table(A=f"fastdam prestigious {title}", B="dum").attack("A", "vinland", aspect).resolve()
        assert table.rolled[0][0][0] == (4 if aspect == favoured else 3)


@pytest.mark.rule("H.conquest.8", "H.title.8")
def test_a_margrave_has_a_die_only_in_defence_of_its_march():
    table = Table(A="elvenia stetia count", B="borderia jurgia martial arch-marshal margrave-of-borderia")
    table.attack("A", "borderia", "military").attack("A", "jurgia", "economy")
    table.attack("B", "ostarichi", "economy").resolve()
    assert [(attack[0], defence[0]) for attack, defence in table.rolled] == [(3, 3), (3, 6), (3, 3)]


@pytest.mark.rule("H.resource.1", "H.resource.2", "H.resource.3", "H.resource.4", "H.resource.6")
@pytest.mark.parametrize(("cap", "bonuses"), [(False, [16, 16, 15, 15]), (True, [13, 13, 12, 12])])
def test_all_the_resources_together(cap, bonuses):
    for aspect, bonus in zip(ASPECTS, bonuses, strict=True):
        mine, spare = (ALL_BUT_FASTDAM, "fastdam") if aspect == "economy" else (ALL_BUT_VINLAND, "vinland")
        table = Table({"resource_cap": cap}, A=mine, B=spare).attack("A", spare, aspect).resolve()
        assert table.rolled[0][0][1] == bonus


@pytest.mark.rule("H.resource.5", "H.resource.7", "H.conquest.12")
@pytest.mark.parametrize("aspect", ASPECTS)
def test_gold_serves_every_aspect_wherever_it_lies(aspect):
    table = Table(A="ostarichi lower-sudia western-rexia", B="stetia").attack("B", "ostarichi", aspect)
    assert table.resolve().rolled[0][1][1] == 3
    assert Table(A="dum", B="stetia").attack("B", "ostarichi", aspect).resolve().rolled[0][1] == (3, 1)


@pytest.mark.rule("H.title.4", "H.title.5", "H.title.6")
@pytest.mark.parametrize(("region", "bonus"), [("sudia", 2), ("westeresse", 3), ("rexia", 4)])
def test_a_landgrave_needs_most_of_its_region_and_adds_to_rolls(region, bonus):
    lands, title = [land for land in LANDS if land.endswith(region)], f"landgrave-of-{region}"
    short = Table(A=" ".join(lands[: bonus - 1]), B="dum").open(court=True)
    assert short.order("A", court="contest", contest=title).resolve().state.titles == {}
    table = Table(A=" ".join(["fastdam", *lands[:bonus]]), B="dum").open(court=True)
    table.order("A", court="contest", contest=title).resolve().attack("A", "vinland").resolve()
    assert table.events("attacked")[0].attacker.landgrave == bonus


@pytest.mark.rule("H.title.7", "H.conquest.9")
@pytest.mark.parametrize(("local", "bonuses"), [(False, [5, 5]), (True, [0, 2])])
def test_landgraves_add_together_anywhere_unless_local(local, bonuses):
    lands = "upper-sudia western-sudia northern-westeresse western-westeresse eastern-westeresse"
    table = Table(
        {"landgrave_local": local}, A=f"{lands} landgrave-of-sudia landgrave-of-westeresse", B="olm"
    )
    table.attack("A", "fastdam", "diplomacy").attack("B", "upper-sudia", "diplomacy").resolve()
    assert [table.rolled[0][0][1], table.rolled[1][1][1]] == bonuses


@pytest.mark.rule("H.conquest.5", "H.turn.1", "H.victory.1")
def test_two_houses_can_take_each_others_only_territory():
    table = (
        Table(A="elvenia", B="northern-rexia").attack("A", "northern-rexia").attack("B", "elvenia").resolve()
    )
    assert table.rolled == [((3, 3), (3, 2)), ((3, 2), (3, 3))]
    assert table.state.holders == {"elvenia": "B", "northern-rexia": "A"}
    assert not table.events("eliminated")


@pytest.mark.rule("H.conquest.14", "H.basics.1")
def test_contests_are_rolled_by_target_then_seat_attacker_first():
    table = Table(A="triangel", B="burgia", C="fastdam").attack("A", "dum")
    table.attack("C", "vinland", dice=FAIL).attack("B", "vinland").resolve()
    order = ["vinland/cross", "vinland/crescent", "dum/chevron"]
    expected = [
        (f"1/{side}/{contest}", 6) for contest in order for side in ("attack", "defence") for _ in range(3)
    ]
    assert [(draw.purpose, draw.size) for draw in table.draws[2:]] == expected


@pytest.mark.rule("H.prestige.10")
@pytest.mark.parametrize(("floor", "left"), [(False, -3), (True, 0)])
def test_a_floor_stops_losses_at_zero_after_the_gains(floor, left):
    table = Table({"prestige_floor": floor}, A="fastdam triangel", B="vinland dum").at_peace("A", "B", 3)
    assert table.attack("B", "fastdam").attack("A", "dum").resolve().prestige["A"] == left


@pytest.mark.rule("H.prestige.10")
def test_a_floor_does_not_forgive_a_loss_that_the_same_conquest_pays_for():
    table = Table({"prestige_floor": True}, A="fastdam triangel", B="vinland")
    assert table.attack("B", "fastdam").attack("A", "dum").resolve().prestige["A"] == 1


@pytest.mark.rule("H.title.10")
@pytest.mark.parametrize("lingers", [False, True])
def test_a_title_lapses_with_its_land_or_at_the_next_court(lingers):
    table = Table({"titles_lapse_at_court": lingers}, A="zorich", B="palatia dum prince-of-palatia")
    table.attack("A", "palatia").resolve()
    assert (bool(table.state.titles), table.prestige["B"]) == (lingers, 1 - 1)
    assert table.open(court=True).resolve().state.titles == {}


@pytest.mark.rule("H.victory.1")
def test_a_house_without_land_is_out_with_all_that_it_had():
    table = Table(A="fastdam", B="vinland arch-marshal prestigious", C="dum").married("B", "C")
    table.at_peace("B", "C", 5).attack("A", "vinland").resolve()
    before = table.prestige
    assert (table.state.titles, table.state.marriages, table.peaces, before["C"]) == ({}, [], [], 0)
    assert [question.actor for question in table.open().match.questions] == ["A", "C"]
    assert table.prestige == before
    assert table.refuses("C", {"marry": "B"}) == "H.marriage.3"
