"""Tables for the three modules of ravens. With six players the tracks start as follows.

Iron Throne: Baratheon, Lannister, Stark, Martell, Greyjoy, Tyrell.
King's Court: Lannister, Stark, Martell, Baratheon, Tyrell, Greyjoy.
Greyjoy holds the Blade.
"""

import msgspec

from moothall.engine.scene import Letters
from moothall.engine.talk import TALK, Ration
from moothall.games.thrones.common.letters.writing import SHEETS

SLIPS, MESSENGERS, CONSPIRACY = RAVENS = "raven-slips", "messenger-ravens", "conspiracy-of-ravens"


def sheets(*letters, **more):
    """Each letter is its recipient and its text."""
    return {name: {"to": to, "text": text} for name, (to, text) in zip(SHEETS, letters, strict=False)} | more


def write(table, **written):
    """Every house that is not named sends nothing."""
    for house, kind in table.asked:
        assert kind == "write"
        table.answer(house, written.get(house, {}))


def allowances(table):
    assert {kind for _, kind in table.asked} == {"write"}
    return {house: len(table.question(house).form.sheets) for house, _ in table.asked}


def readers(table, text):
    """The seats whose log, state, scene or forms hold the text. A spectator counts as the seat ""."""

    def knows(*seats):
        view, words = table.match.view(*seats), table.match.rules.words
        forms = [each.form.describe(words) for each in (*view.questions, *view.acts())]
        logged = text in " ".join(table.log(*seats))
        assert logged == (text in msgspec.json.encode((view.state(), view.scene(), forms)).decode())
        return logged

    return {seat for seat in table.match.rules.seat_ids if knows(seat)} | ({""} if knows() else set())


def envelopes(table, panel, *seats):
    panels = (each for each in table.match.view(*seats).scene().panels if isinstance(each, Letters))
    return [(e.sender, e.to, e.text, e.fate) for each in panels if each.id == panel for e in each.letters]


def may_talk(table, seat, *others):
    return TALK.apply(table.match.view(seat).game, Ration(), seat, others).messages != 0
