import csv
import io
import json
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moothall import cli
from moothall.engine import BadSetup, Match, set_up
from moothall.games.houses.map.chart import chart
from moothall.games.houses.realm import empire, read_realm, realm_of
from moothall.post.text import decoded

EXAMPLE = Path("examples/houses-map.csv")
CLEAN = EXAMPLE.read_text(encoding="utf-8")
ROWS = list(csv.reader(io.StringIO(CLEAN)))


def lands(text):
    return read_realm("", text).territories


def saved(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def test_victory_and_titles_follow_the_map_and_it_is_kept_with_the_match():
    match = Match.start(set_up("houses", players=3, files={"map": CLEAN}))
    realm = realm_of(Match.load(match.save()).rules)
    assert (len(realm.territories), realm.majority) == (14, 8)
    assert [(title.name, title.needs) for title in realm.titles.values() if title.lands] == [
        ("Landgrave of Nordmark", 2),
        ("Landgrave of Vessa", 2),
        ("Margrave of Ostwacht", 1),
        ("Margrave of Wolfsmark", 1),
        ("Prince of Königsau", 1),
        ("Prince of Val d'Or", 1),
    ]


@pytest.mark.parametrize(
    "data",
    [
        saved([[cell.replace(".", ",") for cell in row] for row in ROWS], ";").encode("cp1252"),
        saved(ROWS, "\t").encode("utf-16"),
        saved([["My realm"], [], *ROWS[:4], [""] * 7, *ROWS[4:], []]).encode("utf-8-sig"),
        saved(
            [[cell.upper() for cell in ROWS[0]], *([*r[:3], r[3].upper(), *r[4:]] for r in ROWS[1:])]
        ).encode(),
        saved([["notes", *reversed(row)] for row in ROWS]).encode(),
        saved(
            [["Territory", "Position", *ROWS[0][3:]], *([r[0], f"{r[1]}, {r[2]}", *r[3:]] for r in ROWS[1:])]
        ).encode(),
        CLEAN.replace("/", "; ").replace("\n", "\r").encode(),
        CLEAN.replace("1.6,", "１．６,").encode(),
    ],
    ids=[
        "european",
        "unicode-text",
        "title-and-gaps",
        "capitals",
        "reordered",
        "one-position",
        "old-mac",
        "wide",
    ],
)
def test_a_messy_file_reads_like_the_clean_one(data):
    assert lands(decoded(data)) == lands(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Steel", "Stele", 'Row 2: there is no resource "Stele". Write Steel.'),
        ("2.7,0,", "2.7,north,", 'Row 3: y must be a number, not "north".'),
        ("2.7,0,", "2.7,nan,", "Row 3: y must be a number"),
        ("Salzach,3.8", "eisenfeld,3.8", "Row 4: eisenfeld is already in row 3."),
        ("Salzach,3.8,0.3", "Salzach,2.7,0", "Row 4: Salzach lies too close to Eisenfeld, in row 3."),
        ("Salzach,3.8", "Salzach,380", "Row 4: Salzach lies too far"),
        ("Eisenfeld/Grauwald", "Eisenfelt", 'Row 2: "Eisenfelt", among the neighbours, .* Is it Eisenfeld?'),
        ("Margrave", "Emperor", 'Row 2: there is no title "Emperor"'),
        ("Lower Vessa,2.1", "Thule,0,5,Salt,,,\nLower Vessa,2.1", "Row 15: no chain of neighbours .* Thule"),
        ("1.6,0.2", "1,6,0,2", "Row 2: there are more cells than headings"),
        ("name,", "label,", "No row has the headings"),
    ],
)
def test_a_broken_map_is_refused_with_its_row_and_cause(old, new, cause):
    with pytest.raises(BadSetup, match=cause):
        set_up("houses", files={"map": CLEAN.replace(old, new, 1)})


def test_without_neighbours_the_positions_give_them():
    printed = (files("moothall.games.houses") / "data" / "empire.csv").read_text()
    bare = "\n".join(line.rpartition(",")[0] for line in printed.splitlines())
    assert read_realm("", bare).neighbours == empire().neighbours


def test_the_drawing_bridges_and_walls_whatever_the_positions_do_not_show():
    row = read_realm("", "name,x,y,resource,neighbours\nA,0,0,salt,C\nB,1,0,salt,C\nC,2,0,salt,")
    assert (len(chart(row).bridges), bool(chart(row).walls)) == (1, True)
    assert (chart(empire()).bridges, chart(empire()).walls) == ((), ())


def test_a_map_has_a_least_and_a_greatest_size():
    def grid(count):
        return "name,x,y,resource\n" + "".join(f"P{n},{n % 15},{n // 15},gold\n" for n in range(count))

    assert read_realm("", grid(200)).majority == 101
    with pytest.raises(BadSetup, match="from 2 to 200 places, and this has 201"):
        read_realm("", grid(201))
    with pytest.raises(BadSetup, match="at most 3 players, not 4"):
        set_up("houses", players=4, files={"map": grid(3)})


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(0, len(CLEAN)), st.integers(0, 30), st.text(max_size=8))
def test_a_damaged_file_is_read_soundly_or_refused(start, cut, junk):
    with suppress(BadSetup):
        found = lands(CLEAN[:start] + junk + CLEAN[start + cut :])
        assert all(land.id in found[other].neighbours for land in found.values() for other in land.neighbours)


def test_the_command_line_plays_on_it_and_gives_odds(capsys):
    assert cli.run(["simulate", "houses", "--players=2", "--games=1", f"--map={EXAMPLE}", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["finished"] == 1
    assert cli.run(["simulate", "thrones", f"--map={EXAMPLE}"]) == 2
    assert 'takes no file called "map"' in capsys.readouterr().err
    assert cli.run(["odds", "houses", "4d6+2", "3d6+1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"attacker_wins": "2357/2916"}
    assert cli.run(["odds", "houses", "4d8", "3d6"]) == 2
