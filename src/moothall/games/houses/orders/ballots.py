"""A ballot as people write it."""

from collections.abc import Iterator

from moothall.engine.forms import Json
from moothall.games.houses.base import base
from moothall.games.houses.play import Houses
from moothall.games.houses.state import Motion
from moothall.games.houses.steps.ballot import AGAINST, FOR, BallotForm, wording
from moothall.games.houses.steps.founding import STYLE
from moothall.games.houses.tables import CONTEST, DENOUNCE
from moothall.post.names import Misread
from moothall.post.phrases import Phrasebook, Said

_SIDES = {"yes": FOR, "aye": FOR, "yea": FOR, "no": AGAINST, "nay": AGAINST, "abstain": None}
_EXTRA = "[and] [with|buy|buying|plus] {#number} extra|more|bought [vote|votes]"

ballots = Phrasebook(base, BallotForm, "No ballot is open. The Court votes once the Turn’s orders are in.")


def _motion(said: Said) -> Motion:
    motions: dict[str, Motion] = said.form.motions
    if "motion" not in said and len(motions) == 1:
        return next(iter(motions.values()))
    words, names = said.game.rules.words, dict[str, str]()
    for place, (key, motion) in enumerate(motions.items(), 1):
        subject = words.name(motion.subject)
        verbs = ("denouncing", "denouncement of", "denunciation of") if motion.action == DENOUNCE else ()
        called = (wording(motion, words), subject, f"motion {place}", *(f"{v} {subject}" for v in verbs))
        names |= dict.fromkeys(called, key)
    if "motion" not in said:
        listed = " or ".join(f'"{wording(motion, words)}"' for motion in motions.values())
        raise Misread(f"Say which motion: {listed}.")
    return motions[said.one("motion", "motion", motions, names)]


@ballots.reads(
    "vote {side} on {motion} [with {#number} extra]",
    f"[vote] [to] {{side}} [on|as|to|for] [{{motion}}] [{_EXTRA}]",
    f"[on] {{motion}} [vote] {{side}} [{_EXTRA}]",
)
def vote(said: Said) -> None:
    motion = _motion(said)
    claimants = motion.movers if motion.action == CONTEST else ()
    names = {name: house for house in claimants for name in (house.removeprefix(STYLE), f"for {house}")}
    if said.actor in claimants:
        names |= dict.fromkeys(("me", "myself", "for me", "for myself", "for us"), said.actor)
    side = said.one("side", "vote", (FOR, AGAINST, None, *claimants), _SIDES | names)
    if side == FOR and claimants:
        if len(claimants) > 1:
            raise Misread(f"Say for whom: {' or '.join(claimants)}.", telling=True)
        side = claimants[0]
    said.put(side, "votes", motion.id)
    if "number" in said:
        said.put(said.number("number"), "extra", motion.id)


@ballots.reads("buy {#number} [extra|more] votes|vote [on|for {motion}]")
def buy_votes(said: Said) -> None:
    said.put(said.number("number"), "extra", _motion(said).id)


@ballots.writes
def _ballot(game: Houses, form: BallotForm, given: Json) -> Iterator[str]:
    words = game.rules.words
    for key, side in given.get("votes", {}).items():
        extra = given.get("extra", {}).get(key)
        said = words.face("vote", side).title if side else "Abstain"
        yield f"{wording(form.motions[key], words)}: {said}" + f", with {extra} extra" * (extra is not None)
