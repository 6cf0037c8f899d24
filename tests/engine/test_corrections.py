"""A fixed rule, or a newer Moothall, never breaks a running game."""

import msgspec
import pytest

from moothall.engine import Closed, Data, FaultyModule, Match, Module, Public, Unreadable, sealed, set_up
from moothall.engine.forms import Amount
from tests.engine.toy import (
    FOLK,
    answer,
    asked,
    awaited,
    bid,
    gift,
    heard,
    only,
    reloaded,
    rules_with,
    say,
    state,
    whole_game,
)

NOTICE = "A rule has been corrected since this step began, so play resumes from here with the same dice."


def wager(most=3, bonus=0, second="bob", short=False, last=FOLK, past="past"):
    """One module, in as many versions as it has parameters."""
    module = Module("wager", "Wager")

    @module.question("Stake?", "W.1")
    def stake(game, seat):
        return Amount(0, most)

    @module.step()
    async def earlier(game):
        say(game, past)
        await bid(game, "cat")

    @module.step()
    async def bet(game):
        first = await stake(game, "ann")
        say(game, game.dice.roll(10**6, "bet") + first + bonus)
        if not short:
            await stake(game, second)
            await sealed(game, [bid(game, seat) for seat in last])

    return module, earlier, bet


def in_mid_step():
    """Ann has staked, two gifts have been made, Bob has staked, and three bids are awaited."""
    module, earlier, bet = wager()
    match = only(earlier(), bet(), earlier(), modules=[module])
    answer(match, "cat", 0)
    (rolled,) = heard(match, answer(match, "ann", 2))
    gift(match, "ann", "cat", 1)
    answer(match, "bob", 3)
    gift(match, "cat", "bob", 2)
    return match, int(rolled)


def corrected(match, **change):
    loaded = reloaded(match, rules_with(wager(**change)[0]))
    assert heard(loaded, loaded.opening).count(NOTICE) == 1
    assert loaded.version() == match.version() + 1
    again = reloaded(loaded)
    assert (again.opening, again.save()) == (None, loaded.save())
    return loaded


def test_a_correction_to_an_earlier_step_or_one_that_changes_nothing_goes_unnoticed():
    match, _ = in_mid_step()
    loaded = reloaded(match, rules_with(wager(past="changed", most=9)[0]))
    assert (loaded.opening, loaded.save()) == (None, match.save())


def test_after_a_changed_event_play_resumes_there_with_the_same_dice_and_the_acts_kept():
    match, rolled = in_mid_step()
    loaded = corrected(match, bonus=1)
    assert heard(loaded, loaded.opening) == [
        NOTICE,
        str(rolled + 1),
        "Ann gives 1 to cat",
        "Cat gives 2 to bob",
    ]
    assert state(loaded).purses == {"ann": 2, "bob": 5, "cat": 2}
    assert [question.id for question in loaded.questions] == ["bob-3"]
    with pytest.raises(Closed):
        loaded.answer(asked(match, "bob").id, 0)


def test_an_answer_that_is_no_longer_legal_is_asked_for_again():
    assert awaited(corrected(in_mid_step()[0], most=2)) == ["bob"]
    assert awaited(corrected(in_mid_step()[0], most=1)) == ["ann"]


def test_an_answer_does_not_fit_another_seats_question():
    assert awaited(corrected(in_mid_step()[0], second="cat")) == ["cat"]


def test_a_step_that_now_ends_sooner_feeds_nothing_to_the_next():
    loaded = corrected(in_mid_step()[0], short=True)
    assert (loaded.driver.step.name, awaited(loaded)) == ("wager.earlier", ["cat"])
    assert state(loaded).purses == {"ann": 2, "bob": 5, "cat": 2}


def test_the_table_is_told_when_fewer_are_asked_and_the_rest_keep_their_ids():
    match, _ = in_mid_step()
    assert [question.id for question in corrected(match, last=["bob"]).questions] == [asked(match, "bob").id]


def test_an_act_that_is_no_longer_legal_is_dropped_and_later_ones_are_kept():
    def tolled(toll):
        module = Module("toll", "Toll")

        @module.step()
        async def gate(game):
            game.root.of_toy.purses["ann"] -= toll
            await bid(game, "cat")

        return module, gate

    module, gate = tolled(0)
    match = only(gate(), modules=[module])
    gift(match, "ann", "bob", 3)
    gift(match, "cat", "bob", 1)
    assert state(reloaded(match, rules_with(tolled(1)[0]))).purses == {"ann": 2, "bob": 4, "cat": 2}


def bank(field, default, upgrades=None, *more):
    fields = [(field, Public[int], default), *((name, Public[int], 0) for name in more)]
    return Module("bank", "Bank", state=msgspec.defstruct("Bank", fields, bases=(Data,)), upgrades=upgrades)


UPGRADES = {1: lambda old: {"shillings": old["pounds"] * 20}, 2: lambda old: {"pence": old["shillings"] * 12}}


def bank_after(old, new):
    match = whole_game(old)
    answer(match, "ann", 1)
    loaded = reloaded(reloaded(match, rules_with(new)))
    assert (loaded.opening, awaited(loaded)) == (None, ["bob", "cat"])
    return loaded.view().state()["bank"]


def test_a_new_field_with_a_default_needs_no_upgrade():
    assert bank_after(bank("pounds", 2), bank("pounds", 0, None, "debts")) == {"pounds": 2, "debts": 0}
    assert bank_after(Module("bank", "Bank"), bank("pounds", 4)) == {"pounds": 4}


def test_numbered_upgrades_run_once_each_from_the_saved_version():
    newest = bank("pence", 0, UPGRADES)
    assert bank_after(bank("pounds", 2), newest) == {"pence": 480}
    assert bank_after(bank("shillings", 2, {1: UPGRADES[1]}), newest) == {"pence": 24}


def test_upgrades_leave_no_gap():
    with pytest.raises(FaultyModule, match="without a gap"):
        bank("pence", 0, {2: UPGRADES[2]})


def test_a_changed_field_without_an_upgrade_is_not_dropped_in_silence():
    with pytest.raises(Unreadable, match="unknown field `pounds`"):
        bank_after(bank("pounds", 2), bank("pence", 0))


def test_a_game_saved_by_a_newer_module_is_not_opened():
    with pytest.raises(Unreadable, match="newer version of bank"):
        bank_after(bank("pence", 0, UPGRADES), bank("pounds", 0))


def test_a_step_that_no_longer_exists_is_named():
    with pytest.raises(Unreadable, match=r"needs the step wager\.bet"):
        reloaded(in_mid_step()[0], rules_with(Module("wager", "Wager")))


def test_a_game_whose_module_is_not_installed_names_it():
    saved = Match.start(set_up("thrones")).save().replace(b'"modules":[]', b'"modules":["gone"]')
    with pytest.raises(Unreadable, match='no module "gone"'):
        Match.load(saved)


def test_a_newer_format_is_not_opened():
    with pytest.raises(Unreadable, match="format 2 by a newer Moothall"):
        Match.load(b'{"format": 2, "anything": []}')


@pytest.mark.parametrize(
    "data", [b"", b"[]", b'{"format": 1}', b"\xff", b'{"a":' + b"[" * 99999], ids=list("abcde")
)
def test_what_is_not_a_saved_game_is_refused(data):
    with pytest.raises(Unreadable, match="not a saved game"):
        Match.load(data)
