"""A duel or a joust: a challenge, and an answer that makes both attacks at the same moment."""

from moothall.engine import Refusal
from moothall.games.knights.acts import Fields, act, for_each, one
from moothall.games.knights.characters import Character, Item
from moothall.games.knights.combat import clash
from moothall.games.knights.combat.attacks import FEATS, feat_field, make_attack, manner, weapon_field
from moothall.games.knights.combat.turns import has_action, lull, ready
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying
from moothall.games.knights.state import Feat

challenged = Saying("Challenged", "{who} challenges {foe} to a {contest}{how}.", "K.field.6")
accepted = Saying("Accepted", "{who} accepts{how}, and both strike at once.", "K.field.7")
declined = Saying("Declined", "The challenge of {who} comes to nothing.", "K.field.6")


def _challenging(game: Knights, seat: str) -> Fields | None:
    if not (among := [who for who in ready(game, seat) if who.human]) or game.fight.challenge:
        return None
    foes = [who for who in game.fighters if who.human and has_action(game, who)]
    return {
        "who": one(among),
        "foe": one(sorted(foes, key=lambda who: who.side == game.fight.side), "Whom"),
        "weapon": for_each(among, weapon_field),
        "feat": feat_field(game, among, FEATS),
    }


@act("Challenge to a duel", "K.field.6", _challenging)
def challenge(
    game: Knights, seat: str, who: Character, foe: Character, weapon: Item | None, feat: Feat = ""
) -> None:
    game.fight.challenge = attack = make_attack(game, who, [foe], weapon, feat=feat)
    contest = "joust" if who.mounted and foe.mounted else "duel"
    challenged(game, who=who, foe=foe, contest=contest, how=manner(attack))


def _duellists(game: Knights) -> list[Character]:
    """The challenged, then the challenger."""
    attack = game.fight.challenge if lull(game) else None
    return game.named([*attack.targets, attack.who]) if attack else []


def _accepting(game: Knights, seat: str) -> Fields:
    among = [who for who in game.run_by(seat, _duellists(game)[:1]) if has_action(game, who)]
    return {"who": one(among), "feat": feat_field(game, among)}


@act("Accept the duel", "K.field.6", _accepting)
def accept_duel(game: Knights, seat: str, who: Character, feat: Feat = "") -> None:
    fight, first = game.fight, game.fight.challenge
    assert first
    if who.id in fight.struck:
        raise Refusal(f"The attacks on {who.name} have been rolled this turn.", "K.combat.4")
    second = make_attack(game, who, [game.cast[first.who]], who.in_hand, feat=feat)
    accepted(game, who=who, how=manner(second))
    fight.challenge = None
    fight.struck += [who.id]
    clash.begin(game, [first, second])


@act("Refuse the duel", "K.field.6", lambda game, seat: {} if game.run_by(seat, _duellists(game)) else None)
def refuse_duel(game: Knights, seat: str) -> None:
    challenger = _duellists(game)[1]
    game.fight.challenge, game.fight.fighters[challenger.id].acted = None, -1
    declined(game, who=challenger)
