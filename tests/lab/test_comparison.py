import re

import pytest
from bs4 import BeautifulSoup

from moothall.engine import BadSetup
from moothall.engine.scene import Faction
from moothall.lab import Plan, Played, play_game
from moothall.lab.comparison import Comparison, both_rules
from moothall.lab.report import page
from moothall.lab.studies import Study, nameless


def made_up(before, after, turns=(10, 10), factions=None):
    """A comparison of three-player Thrones in which these seats won, and each winner held Winterfell."""
    comparison = Comparison(both_rules("thrones", ["tides-of-battle"], players=3))

    def played(seed, winner, length):
        ending = f"One side wins with {4 + seed % 3}."
        study = Study({}, length, "Round", ending, {"winterfell": winner}, factions or [])
        return Played(seed, winners=(winner,), study=study)

    for seed, winners in enumerate(zip(before, after, strict=True)):
        comparison.add(*(played(seed, *pair) for pair in zip(winners, turns, strict=True)))
    return comparison


EVEN = ["stark", "lannister", "baratheon"] * 20


def test_the_baseline_is_the_table_that_the_module_needs():
    before, after = (rules.setup for rules in both_rules("thrones", ["new-ports"]))
    assert (before.scenario, before.players) == (after.scenario, after.players)
    assert before.scenario != "base-game"
    assert "new-ports" in set(after.modules) - set(before.modules)


def test_an_option_of_the_added_module_goes_only_with_it():
    before, after = both_rules("thrones", ["pacts"], options={"pacts.beats": "1"})
    assert (before.setup.options.get("pacts.beats"), after.setup.options["pacts.beats"]) == (None, 1)


def test_a_change_that_changes_nothing_is_refused():
    with pytest.raises(BadSetup, match="nothing to compare"):
        both_rules("thrones", ["gold"], modules=["gold-market"])


def test_a_small_difference_is_said_to_be_within_noise():
    wins, length = made_up(EVEN, ["stark"] * 6 + EVEN[6:]).findings()
    assert wins.startswith("Every change in win rate is within noise")
    assert length == "The change in the length of a game is within noise."


def test_a_large_difference_is_named():
    after = ["stark" if seat == "lannister" else seat for seat in EVEN]
    lost, gained, rest, length = made_up(EVEN, after, turns=(10, 8)).findings()
    assert lost == "Lannister wins less often: 0% of games against 33%, beyond noise."
    assert gained == "Stark wins more often: 67% of games against 33%, beyond noise."
    assert rest.startswith("Every other change in win rate is within noise")
    assert length == "Games are shorter, by 2.0 rounds on average."


def test_a_handful_of_games_proves_nothing():
    comparison = made_up(["stark"] * 9, ["lannister"] * 9, turns=(10, 5))
    assert not any(each.beyond_noise for each in [*comparison.seats(), comparison.length()])


def test_a_seed_that_fails_either_way_is_left_out_of_both():
    comparison = made_up(EVEN[:2], EVEN[:2])
    comparison.add(Played(7, winners=("stark",)), Played(7, fault="KeyError"))
    assert (len(comparison.pairs), comparison.failed_seeds) == (2, [7])
    assert "crashed or stalled on these seeds, which are left out: 7." in page(comparison, "random", 3)


def test_endings_are_told_apart_by_kind_and_not_by_who_won():
    names = ["Stark", "Tyrell", "Martell", "Ty"]
    assert nameless("Stark wins, beating Tyrell by land.", names) == "One side wins, beating another by land."
    assert nameless("Stark, Martell and Tyrell share it.", names) == "Several sides share it."
    assert nameless("Stark has fallen. Tyrell (Rebel) wins.", names) == "One side has fallen."
    assert made_up(EVEN, EVEN).endings() == {"One side wins with 4 to 6.": (60, 60)}


def test_rules_are_counted_as_the_log_cites_them():
    comparison = Comparison(both_rules("thrones", ["tides-of-battle"], players=3))
    comparison.add(*(play_game(rules, Plan(study=True), 4) for rules in comparison.rules))
    uses = {use.id: use for use in comparison.rule_uses()["Tides of Battle"]}
    (study,) = comparison.studies.after
    combats = study.cited["T.combat.1"]
    assert combats > 0
    assert (uses["T.tides.3"].games, uses["T.tides.3"].times) == ((0, 1), (0, 2 * combats))
    assert (study.turn_name, study.turns, study.ending[:13]) == ("Round", 10, "One side wins")


@pytest.mark.parametrize(("counts", "said"), [((2, 3), True), ((2, None), False), ((0, 0), False)])
def test_a_module_that_the_bots_always_turn_down_is_said_to_be_untested(counts, said):
    comparison = made_up(EVEN[:2], EVEN[:2])
    for study, count in zip(comparison.studies.after, counts, strict=True):
        study.defaults["tides-of-battle"] = count
    assert ("every question of Tides of Battle (5 in all)" in comparison.findings()[0]) == said
    assert len(comparison.findings()) == 1 + said


def test_the_page_stands_alone_and_has_every_part():
    html = page(made_up(EVEN, ["lannister"] * 45 + EVEN[45:]), "standard", 100)
    soup = BeautifulSoup(html, "html.parser")
    assert not soup.select("script, [src]")
    ids = [each["id"] for each in soup.select("[id]")]
    targets = re.findall(r'(?:href="|url\("?)(?!data:)([^")]+)', html)
    assert {target.removeprefix("#") for target in targets} <= set(ids)
    assert len(ids) == len(set(ids))
    text = " ".join(soup.main.get_text(" ").split())
    for said in [
        "Bots are not people.",
        "Only 60 of the 100 seeds",
        "Lannister 33% 23–46% 83% 72–91% +50 points, beyond noise",
        "Games lasted 10.0 rounds",
        "One side wins with 4 to 6. 100% 100%",
        "T.tides.3",
        "Winterfell: Lannister, in 83% of games",
    ]:
        assert said in text


def test_a_name_stays_text_on_the_page():
    odd = Faction("raiders", '<b onload="x">Raiders</b>', "#123456", "#ffffff")
    soup = BeautifulSoup(page(made_up(["raiders"], ["raiders"], factions=[odd]), "random", 1), "html.parser")
    assert not soup.select("[onload]")
    assert odd.name in soup.select_one("#map .key").get_text()
