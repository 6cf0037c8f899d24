"""Taking up a campaign that was exported from another table."""

import msgspec

from moothall.engine import INVARIANTS, Refusal
from moothall.engine.corrections import uncorrectable
from moothall.engine.forms import Text
from moothall.games.knights import clock
from moothall.games.knights.acts import Fields, act
from moothall.games.knights.base import base
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import Campaign

LONGEST_CAMPAIGN = 5_000_000

restored = Saying("Restored", "The campaign is taken up at this table. It is {date}.", "K.basics.2", "major")

# The Referee's own acts set every value, and the host may be a player.
uncorrectable(base, *Campaign.__struct_fields__)


class Exported(msgspec.Struct):
    knights: Campaign


def _restoring(game: Knights, seat: str) -> Fields | None:
    return {"state": Text(LONGEST_CAMPAIGN, "The exported state")} if game.state == Campaign() else None


@act("Take up an exported campaign", "K.basics.2", _restoring, referee=True)
def restore(game: Knights, seat: str, state: str) -> None:
    try:
        setattr(game.root, base.field, msgspec.json.decode(state, type=Exported).knights)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"The campaign is damaged. {str(error)[:200]}.") from None
    faults: list[str] = []
    INVARIANTS.send(game, faults)
    if faults:
        raise Refusal(f"The campaign is damaged. {faults[0]}")
    game.revealed = True
    restored(game, date=clock.date(game.state.now))
