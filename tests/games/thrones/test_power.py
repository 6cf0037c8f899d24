import pytest

from moothall.engine import Refusal
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.steps.march import marches
from moothall.games.thrones.steps.westeros import westeros_card
from moothall.games.thrones.testing import Table
from tests.games.thrones.shortcuts import bid, march, panel, play_defaults, powers, refused


@pytest.mark.rule("T.power.1", "T.power.2")
@pytest.mark.parametrize(("own_tokens", "most"), [([], 20), (["moat-cailin", "white-harbor"], 18)])
def test_gains_stop_at_twenty_less_the_houses_own_tokens_on_the_board(own_tokens, most):
    table = Table()
    table.state.power_tokens = {"seagard": "greyjoy"} | dict.fromkeys(own_tokens, "stark")
    table.state.houses["stark"].power = most - 1
    table.put("stark", "kings-landing", "footman")
    table.run(westeros_card("game-of-thrones"))
    assert powers(table)["stark"] == most


@pytest.mark.rule("T.power.1", "T.bidding.2")
def test_tokens_on_the_board_cannot_be_bid():
    table = Table()
    table.state.power_tokens["karhold"] = "stark"
    table.run(auction("fiefdoms"))
    assert refused(table, "stark", 6).rule == "T.bidding.2"
    assert table.options("stark") == [0, 1, 2, 3, 4, 5]


@pytest.mark.rule("T.power.3")
def test_bid_tokens_can_be_gained_again():
    table = Table()
    table.state.houses["stark"].power = 20
    table.run(auction("fiefdoms"), westeros_card("game-of-thrones"))
    bid(table, stark=3)
    play_defaults(table)
    assert powers(table)["stark"] == 18


@pytest.mark.rule("T.power.3")
@pytest.mark.parametrize(("power", "offered"), [(1, False), (2, True)])
def test_an_optional_cost_cannot_be_paid_in_part(power, offered):
    table = Table()
    table.state.houses["greyjoy"].power = power
    table.state.used_tokens.append("valyrian-steel-blade")
    table.put("greyjoy", "seagard", "footman", order="march")
    table.put("lannister", "riverrun", "knight")
    table.run(marches())
    table.answer("greyjoy", march("seagard", "riverrun", "footman"))
    table.answer("greyjoy", "aeron-damphair")
    table.answer("lannister", "the-hound")
    assert [house for house, _ in table.asked] == ["greyjoy"] * offered
    assert powers(table)["greyjoy"] == power


@pytest.mark.rule("T.power.4", "T.open.1")
def test_available_power_is_public_and_a_sealed_bid_does_not_show_in_it():
    table = Table()
    table.state.houses["stark"].power = 9
    table.run(auction("fiefdoms"))
    table.answer("stark", 4)
    standings = panel(table, "standings")
    stark = next(row for row in standings.rows if row.faction == "stark")
    assert stark.cells[standings.columns.index("Power")] == "9"


@pytest.mark.rule("T.power.5", "T.open.3")
def test_the_base_game_has_no_act_by_which_to_give_or_show_anything():
    table = Table(bare=False)
    table.run(auction("fiefdoms"))
    assert table.match.view("stark").acts() == []
    with pytest.raises(Refusal):
        table.match.act("stark", "thrones.gift", {"to": "tyrell", "amount": 1})
