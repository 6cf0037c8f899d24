"""An attack from its roll to its Burdens, in the order of K.combat.5. It waits for Endure and Onslaughts."""

from moothall.engine import Signal
from moothall.games.knights.characters import Character
from moothall.games.knights.combat.dice import pools_against, spears_against
from moothall.games.knights.company.harm import add_burden, result, wound
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import kept, may_overwhelm, roll, shown
from moothall.games.knights.sayings import Saying, aside
from moothall.games.knights.standing import armour, bar_to_feats
from moothall.games.knights.state import Attack, Blow, Clash, Die, Onslaught, Rolled

TURN_ENDS: Signal[Knights, []] = Signal("knights.turn-ends", "Ongoing damage has landed.")
BURDENS = {"smite": "Dread", "frenzy": "Shame"}

struck = Saying("Struck", "{who} rolls against {target}{why}: {dice}.", "K.combat.3")
harmless = Saying("Harmless", "{who} cannot harm {target}{why}.", "K.combat.3")
speared = Saying("Speared", "{who} charges onto the spearwall: {dice}.", "K.field.11")
thrown = Saying("Thrown", "{who} is thrown: {dice}.", "K.field.4")
opened = Saying("Opened", "An Onslaught on {target}, for {who}!", "K.onslaught.1", "major")


def current(game: Knights) -> Clash:
    """An empty one while no attack is being settled."""
    return (game.state.fight and game.fight.clash) or Clash()


def begin(game: Knights, attacks: list[Attack]) -> None:
    clash = game.fight.clash = Clash(attacks)
    for attack in attacks:
        if spears := spears_against(game, attack):
            clash.blows.append(Blow(attack.who, "spears", roll(game, spears, "spears", attack.who)))
            speared(game, who=game.cast[attack.who], dice=shown(clash.blows[-1].dice))
    proceed(game)


def proceed(game: Knights) -> None:
    """Goes on until somebody has a choice to make, or the clash is over."""
    while clash := game.fight.clash:
        clash.onslaughts = [each for each in clash.onslaughts if not game.cast[each.target].dead]
        if clash.blows:
            if any(endurers(game, blow) for blow in clash.blows):
                return
            land(game, clash)
        elif clash.unrolled:
            _roll(game, clash)
        elif clash.onslaughts:
            return
        else:
            _finish(game, clash)


def _roll(game: Knights, clash: Clash) -> None:
    able = [attack.who for attack in clash.unrolled if game.able(game.cast[attack.who])]
    attacks = [a for a in clash.unrolled if a.who in able and (not a.leads or a.leads in able)]
    clash.unrolled = []
    once: dict[tuple[Die, int], Rolled] = {}
    for target in game.named(dict.fromkeys(each for attack in attacks for each in attack.targets)):
        dice: list[Rolled] = []
        for attack, pool in [] if target.dead else pools_against(game, attacks, target):
            who, own = game.cast[attack.who], []
            for place, die in enumerate(pool.dice):
                key = die, pool.dice[:place].count(die)
                if key not in once or not game.table.blast_one_roll:
                    once[key] = roll(game, [die], "attack", target.id)[0]
                own.append(Rolled(die, once[key].faces))
            why = aside(
                *dict.fromkeys(die.source for die in pool.dice if die.source != "Impaired"), *pool.notes
            )
            if own:
                struck(game, who=who, target=target, why=why, dice=shown(own))
            else:
                harmless(game, who=who, target=target, why=why)
            dice += own
        clash.blows += [Blow(target.id, "attack", dice)] if dice else []
    for attack in attacks:
        _note_costs(game, clash, attack)


def _note_costs(game: Knights, clash: Clash, attack: Attack) -> None:
    who, aim = game.cast[attack.who], game.cast[attack.targets[0]]
    game.fight.fighters[who.id].edge = False
    if attack.feat:
        clash.owed.append((who.id, BURDENS[attack.feat]))
    # The first target is the one aimed at, and the others are merely caught in the Blast.
    if who.kind == "knight" and game.rider(aim):
        clash.steeds_struck.append((who.id, aim.id))


def damage_of(game: Knights, blow: Blow) -> int:
    shield = armour(game, game.cast[blow.target]) if blow.cause in ("attack", "spears") else 0
    return max(0, kept(blow.dice) - shield)


def overwhelming(game: Knights, blow: Blow) -> list[str]:
    """Who may deliver the Onslaught that the blow causes as it stands, if it causes one."""
    left = [each for each in blow.dice if not each.endured]
    pool, largest_only = [each.die for each in left], game.table.onslaught_largest_die
    best = (each.die for each in left if each.face == each.die.size == kept(left))
    if not any(may_overwhelm(die, pool, largest_only) for die in best):
        return []
    return list(dict.fromkeys(each.die.by for each in blow.dice if each.die.fierce))


def endurers(game: Knights, blow: Blow) -> list[Character]:
    """The Knights who have yet to say whether they Endure a blow."""
    target = game.cast[blow.target]
    if target.dead or target.kind == "structure" or not kept(blow.dice):
        return []
    if not damage_of(game, blow) and not overwhelming(game, blow) and not _leaders(game, target):
        return []
    after, part = result(game, target, damage_of(game, blow)), game.part(target)

    def asked(who: Character) -> bool:
        if who is target:
            return not who.stoic or after.mortal or after.dead
        apart = game.fight.fighters[who.id].apart or (part and part.apart)
        return who.side == target.side and not (who.stoic or apart)

    knights = (who for who in game.fighters if who.id not in blow.answered and not bar_to_feats(game, who))
    return [who for who in knights if asked(who)]


def _leaders(game: Knights, warband: Character) -> list[Character]:
    return [who for who in game.fighters if game.fight.fighters[who.id].leads == warband.id and not who.dead]


def land(game: Knights, clash: Clash) -> None:
    """Every blow is measured before any lands, because they fall at the same moment."""
    harms, fresh = [], []
    for blow in clash.blows:
        target, best = game.cast[blow.target], kept(blow.dice)
        damage = damage_of(game, blow)
        if best:
            harms.append((target, damage, f"{best} less {best - damage} Armour" * (best > damage)))
        if attackers := overwhelming(game, blow):
            fresh.append(Onslaught(target.id, attackers))
        for leader in _leaders(game, target):
            facing = game.fight.fighters[leader.id].facing
            if best := kept(each for each in blow.dice if each.die.by in facing):
                shield = armour(game, leader if game.table.leader_own_armour else target)
                harms.append((leader, max(0, best - shield), f"at the head of {target.name}"))
    clash.onslaughts += fresh
    clash.blows = []
    for who, damage, how in harms:
        if not who.dead and (rider := wound(game, who, damage, how)) and not rider.dead:
            clash.blows.append(Blow(rider.id, "fall", roll(game, [Die(6, "Fall")], "fall", rider.id)))
            thrown(game, who=rider, dice=shown(clash.blows[-1].dice))
    for onslaught in fresh:
        if not (target := game.cast[onslaught.target]).dead:
            opened(game, target=target, who=" or ".join(who.name for who in game.named(onslaught.attackers)))


def _finish(game: Knights, clash: Clash) -> None:
    game.fight.clash = None
    for knight, steed in clash.steeds_struck:
        if not (game.table.shame_only_if_thrown and game.cast[steed].standing):
            clash.owed.append((knight, "Shame"))
    for bearer, burden in clash.owed:
        if not game.cast[bearer].dead:
            add_burden(game, game.cast[bearer], burden)
    if clash.ends_turn:
        TURN_ENDS.send(game)
