import pytest

from moothall.atlas.colours import PALETTE, free_colours, too_like
from moothall.engine import BadSetup, Luck, Match, Refusal, set_up
from moothall.games.houses.steps.turn import turn


def founding(players=2, seed="test", script=None):
    return Match.start(set_up("houses", None, players), Luck(seed), script=script, pause=turn().__eq__)


def found(match, **sheet):
    match.answer(match.questions[0].id, sheet)
    return match.driver.game.state


def refused(match, **sheet):
    with pytest.raises(Refusal) as refusal:
        found(match, **sheet)
    return refusal.value.rule


@pytest.mark.rule("H.setup.1")
def test_a_table_seats_two_to_ten():
    assert [len(set_up("houses", None, players).seats) for players in (2, 10)] == [2, 10]
    for players in (1, 11):
        with pytest.raises(BadSetup):
            set_up("houses", None, players)


@pytest.mark.rule("H.setup.1", "H.setup.4")
def test_players_found_their_houses_one_by_one_in_the_order_of_the_lot():
    order = ["crescent", "chevron", "cross"]
    match = founding(3, script={"seating": [order]})
    for seat in order:
        assert [question.seat for question in match.questions] == [seat]
        state = found(match)
    assert [house.seat for house in state.houses.values()] == order


@pytest.mark.rule("H.setup.2", "H.setup.8", "H.setup.9", "H.setup.10", "H.setup.12")
def test_a_house_starts_with_its_sheet_and_nothing_else():
    match = founding()
    found(match, name="Ash", territory="olm", trait="martial", colour="#aa0000")
    state = found(match, name="house of  Elm", territory="dum", trait="martial", colour="#0000AA")
    sheets = {name: (h.colour, h.trait, h.rank, h.prestige) for name, h in state.houses.items()}
    assert sheets == {
        "House of Ash": ("#AA0000", "martial", "baron", 0),
        "House of Elm": ("#0000AA", "martial", "baron", 0),
    }
    assert state.holders == {"olm": "House of Ash", "dum": "House of Elm"}
    assert (state.marriages, state.peaces, state.titles) == ([], [], {})


@pytest.mark.rule("H.setup.3")
@pytest.mark.parametrize(
    "name", ["ASH", "House of ash", "Ａｓｈ", "x" * 41, "House of ", "a\x00b", "a\u202eb"]
)
def test_a_name_must_be_new_short_and_printable(name):
    match = founding()
    found(match, name="Ash")
    assert refused(match, name=name) == "H.setup.3"
    assert "House of " + "x" * 40 in found(match, name="x" * 40).houses


@pytest.mark.rule("H.setup.4")
def test_a_start_may_border_another_but_not_share_it():
    match = founding()
    found(match, territory="fastdam")
    assert refused(match, territory="fastdam") == refused(match, territory="atlantis") == "H.setup.4"
    assert list(found(match, territory="vinland").holders) == ["fastdam", "vinland"]


@pytest.mark.rule("H.setup.2")
def test_an_unknown_trait_is_refused():
    assert refused(founding(), trait="lucky") == "H.setup.2"


@pytest.mark.rule("H.setup.5")
@pytest.mark.parametrize(
    ("near", "far"), [("#00003B", "#00003C"), ("#C8C88D", "#C8C88C"), ("red", "#243000")]
)
def test_a_colour_must_lie_sixty_from_the_others_and_from_neutral(near, far):
    match = founding()
    found(match, colour="#000000")
    assert refused(match, colour=near) == "H.setup.5"
    assert list(found(match, colour="own-colour", own_colour=far).houses.values())[1].colour == far


def test_the_palette_clashes_with_nothing_and_cannot_run_out():
    assert not any(too_like(colour, set(PALETTE) - {colour}) for colour in PALETTE)
    spare = free_colours(list(PALETTE))
    assert spare
    assert not any(too_like(colour, PALETTE) for colour in spare)


@pytest.mark.rule("H.setup.11")
@pytest.mark.parametrize(
    "title",
    [
        "margrave-of-borderia",
        "margrave-of-liminis",
        "margrave-of-ostarichi",
        "prince-of-einzland",
        "prince-of-palatia",
    ],
)
def test_five_starts_bring_their_title(title):
    match = founding()
    found(match, name="A", territory=title.split("-")[-1])
    assert found(match, territory="upper-sudia").titles == {title: "House of A"}


@pytest.mark.rule("H.setup.13", "H.basics.2")
def test_the_default_sheet_is_drawn_by_lot_from_what_is_left():
    lots = {"territory/cross": [2], "trait/cross": [3], "colour/cross": [1]}
    match = founding(script={"seating": [["chevron", "cross"]], **lots})
    found(match, territory="vinland", colour="#C0262B")
    state = found(match, **match.questions[0].form.default())
    house = state.houses["House of Elvenia"]
    assert (state.holders["elvenia"], house.trait, house.colour) == (
        "House of Elvenia",
        "honorable",
        "#2458B8",
    )


@pytest.mark.rule("H.setup.13")
def test_a_missing_name_does_not_take_one_in_use():
    match = founding()
    found(match, name="OLM", territory="dum")
    assert list(found(match, territory="olm").houses) == ["House of OLM", "House of Olm 2"]
