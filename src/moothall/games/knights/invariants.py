"""What can never be true of a campaign. An imported one is held to this too."""

from collections.abc import Iterator

from moothall.engine import INVARIANTS
from moothall.games.knights.base import base
from moothall.games.knights.characters import HIGHEST_VIRTUE, VIRTUES, Character
from moothall.games.knights.play import Knights
from moothall.games.knights.state import REFEREE, Clash, Fight
from moothall.games.knights.stock import PLIGHTS


@base.on(INVARIANTS)
def impossibilities(game: Knights, faults: list[str]) -> None:
    strangers = [name for name in _mentioned(game) if name not in game.cast]
    if strangers:
        faults.append(f'There is no character "{strangers[0][:60]}".')
        return
    faults += [fault for key, who in game.cast.items() for fault in _character(game, key, who)]
    faults += [fault for who in game.cast.values() for fault in _ties(game, who)]
    faults += [*_campaign(game), *_domains(game), *(_fight(game.fight) if game.state.fight else ())]


def _mentioned(game: Knights) -> Iterator[str]:
    state = game.state
    for who in game.cast.values():
        yield from filter(None, (who.master, who.rides))
    for domain in state.domains.values():
        yield from filter(None, (domain.ruler, *(place.warband for place in domain.places)))
        yield from (*domain.council.values(), *domain.circle)
    yield from state.turning.judging if state.turning else ()
    if fight := state.fight:
        clash = fight.clash or Clash()
        yield from (*fight.fighters, *fight.struck, *(each.target for each in clash.onslaughts))
        yield from (
            name for blow in clash.blows for name in (blow.target, *(d.die.by for d in blow.dice)) if name
        )
        yield from (*(bearer for bearer, _ in clash.owed), *(n for pair in clash.steeds_struck for n in pair))
        for attack in (*fight.declared, *clash.unrolled, *filter(None, [fight.challenge])):
            yield from attack.targets or [""]
        for part in fight.fighters.values():
            yield from (*part.facing, *(target for slow in part.slow for target in slow.targets))


def _character(game: Knights, key: str, who: Character) -> Iterator[str]:
    if key != who.id or who.player not in ("", *game.rules.seat_ids):
        yield f"{who.name} is filed under another name, or has no seat."
    if any(who.score(name).now > who.score(name).most for name in (*VIRTUES, "guard")):
        yield f"A score of {who.name} is above its maximum."
    if any(who.score(virtue).most > HIGHEST_VIRTUE for virtue in VIRTUES):
        yield f"A Virtue of {who.name} is above {HIGHEST_VIRTUE}."
    if who.dead == bool(who.life.now):
        yield f"{who.name} must be dead exactly at 0."
    if sum(bool(item.arm) and item.place == "used" for item in who.gear) > 1:
        yield f"{who.name} wields two weapons."
    if who.glory and who.kind != "knight":
        yield f"{who.name} has Glory, but is no Knight."


def _ties(game: Knights, who: Character) -> Iterator[str]:
    if who.rides and not (game.cast[who.rides].standing and game.cast[who.rides].master == who.id):
        yield f"{who.name} rides a steed that is down, or another’s."
    if who.task and who.task.due <= game.state.now:
        yield f"The Task of {who.name} is overdue."
    master = who
    for _ in range(4):
        master = game.cast.get(master.master, master)
    if master.master:
        yield f"The masters of {who.name} go round in a ring."


def _campaign(game: Knights) -> Iterator[str]:
    state = game.state
    if state.now != state.bound and not (state.turning and 0 < state.bound - state.now < 1000):
        yield "The clock has stopped short."
    if state.turning and state.fight:
        yield "A Season is turning in mid-combat."
    for secrets in (state.notes, state.lurkers, state.profiles):
        if any(secret.value is None or secret.seen_by != (REFEREE,) for secret in secrets):
            yield "One of the Referee’s secrets is empty, or known to another."


def _domains(game: Knights) -> Iterator[str]:
    seated = [holder for domain in game.state.domains.values() for holder in domain.council.values()]
    if len(set(seated)) < len(seated) or any(who.dead for who in game.named(seated)):
        yield "A councillor is dead, or holds two seats."
    for key, domain in game.state.domains.items():
        if key != domain.name or not domain.places or not set(domain.plights) <= set(PLIGHTS):
            yield f"{domain.name} is misnamed, has no Holding, or has an unknown Plight."
        if domain.ruler in domain.council.values():
            yield f"The ruler of {domain.name} sits on its council."


def _fight(fight: Fight) -> Iterator[str]:
    clash = fight.clash or Clash()
    attacks = (*fight.declared, *clash.unrolled, *filter(None, [fight.challenge]))
    needed = [
        *(attack.who for attack in attacks),
        *(fight.challenge.targets if fight.challenge else ()),
        *(part.leads for part in fight.fighters.values() if part.leads),
        *(name for wall in fight.walls for name in (*wall.members, *wall.behind)),
        *(name for onslaught in clash.onslaughts for name in onslaught.attackers),
    ]
    if any(name not in fight.fighters for name in needed):
        yield "Somebody takes part in the combat without being in it."
    if fight.clash and not (clash.blows or clash.onslaughts):
        yield "An attack waits for nobody."
