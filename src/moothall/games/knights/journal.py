"""The table's own writing and settings: entries in the chronicle, handouts, notes, and the ending."""

from moothall.engine import Refusal, Secret
from moothall.games.knights.acts import Fields, Writing, act, flag, numbered, room_for
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import REFEREE, Paper

LONGEST_TEXT = 4000

entry = Saying("Entry", "{who}: {text}", weight="major")
posted = Saying("Posted", "The Referee {does}: {title}.", "K.basics.2")
dice_ruled = Saying("DiceRuled", "The table {may} enter real dice.", "K.basics.1")
adjourned = Saying("Adjourned", "Here the evening’s play ends.", weight="heading")
ended = Saying("Ended", "The table agrees that the tale is told.", "K.basics.5", "heading")


@act("Write in the chronicle", "", lambda game, seat: {"text": Writing("What happens", LONGEST_TEXT)})
def write(game: Knights, seat: str, text: str) -> None:
    if not text:
        raise Refusal("Write something first.")
    entry(game, who=game.voice(seat), text=text)


@act(
    "End the evening",
    "",
    lambda game, seat: {"recap": Writing("The story so far (optional)", LONGEST_TEXT)},
    referee=True,
)
def end_evening(game: Knights, seat: str, recap: str) -> None:
    game.state.recap = recap
    if recap:
        entry(game, who=game.voice(seat), text=recap)
    adjourned(game)


def _paper(game: Knights, seat: str) -> Fields:
    return {
        "title": Writing("Title", 80, "Untitled"),
        "text": Writing("Text", LONGEST_TEXT),
        "share": flag("Hand it out to the players"),
    }


@act("Write a note", "K.basics.2", _paper, referee=True)
def note(game: Knights, seat: str, title: str, text: str, share: bool) -> None:
    _file(game, Paper(title, text), share)


def _file(game: Knights, paper: Paper, share: bool) -> None:
    state = game.state
    room_for(state.handouts if share else state.notes)
    if share:
        state.handouts.append(paper)
    else:
        state.notes.append(Secret(paper, (REFEREE,)))
    posted(game, not share, does="hands out" if share else "notes", title=paper.title)


def _notes(game: Knights, seat: str) -> Fields:
    return {"paper": numbered("Note", ((each.face.title, each) for each in game.state.notes))}


@act("Revise a note", "K.basics.2", lambda game, seat: _notes(game, seat) | _paper(game, seat), referee=True)
def revise(game: Knights, seat: str, paper: Secret[Paper], title: str, text: str, share: bool) -> None:
    game.state.notes.remove(paper)
    game.revealed |= share
    _file(game, Paper(title, text), share)


@act("Burn a note", "K.basics.2", _notes, referee=True)
def burn(game: Knights, seat: str, paper: Secret[Paper]) -> None:
    game.state.notes.remove(paper)
    posted(game, True, does="burns", title=paper.face.title)


@act(
    "Take back a handout",
    "K.basics.2",
    lambda game, seat: {"paper": numbered("Handout", ((each.title, each) for each in game.state.handouts))},
    referee=True,
)
def withdraw_handout(game: Knights, seat: str, paper: Paper) -> None:
    game.state.handouts.remove(paper)
    posted(game, does="takes back", title=paper.title)
    _file(game, paper, share=False)


@act("Allow real dice, or not", "K.basics.1", lambda game, seat: {}, referee=True)
def real_dice(game: Knights, seat: str) -> None:
    game.state.real_dice = not game.state.real_dice
    dice_ruled(game, may="may" if game.state.real_dice else "may no longer")


@act(
    "End the campaign",
    "K.basics.5",
    lambda game, seat: {"agreed": flag("The table has agreed. This is final, and shows every secret.")},
    referee=True,
)
def end_campaign(game: Knights, seat: str, agreed: bool) -> None:
    if not agreed:
        raise Refusal("A campaign ends only when the table agrees.")
    ended(game)
    game.finish((), "The tale is told.")
