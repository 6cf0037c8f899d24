"""The pool that some attacks make against one target, with the reason for each die."""

from moothall.games.knights.characters import Character, Size
from moothall.games.knights.play import Knights
from moothall.games.knights.pools import Pool, reduced
from moothall.games.knights.standing import holding, wall_of
from moothall.games.knights.state import Attack, Die

UPPER_HAND_STEPS: tuple[Size, ...] = (6, 8, 10, 12)
AGAINST_THE_VULNERABLE = 2


def impairment(game: Knights, attack: Attack, target: Character | None = None) -> str:
    """Why the attack is Impaired, if it is."""
    arm = attack.arm
    if arm is None:
        return "unarmed"
    if arm.name == "Lance" and not game.cast[attack.who].mounted:
        return "a lance on foot"
    if arm.long and (attack.cramped or game.fight.cramped):
        return "no room for a long weapon"
    if arm.name == "Battering ram" and target and target.kind != "structure":
        return "a ram against the living"
    return ""


def blasts(game: Knights, attack: Attack, targets: list[Character]) -> bool:
    if attack.feat == "frenzy" or (attack.arm and attack.arm.blast):
        return True
    warband = game.cast[attack.who].kind == "warband"
    return warband and not impairment(game, attack) and all(target.individual for target in targets)


def _trample(game: Knights, who: Character, target: Character) -> Size | None:
    on_foot = not target.mounted and target.kind != "structure" and not game.rider(target)
    if not on_foot or target.large or wall_of(game, target, "spearwall"):
        return None
    return game.cast[who.rides].trample if who.rides else who.trample


def _own_dice(game: Knights, attack: Attack, target: Character, upper_hand: int) -> Pool:
    who, arm = game.cast[attack.who], attack.arm
    if (why := impairment(game, attack, target)) or arm is None:
        if game.table.impaired_minus_die:
            die = Die(arm.die, arm.name, who.id) if arm else Die(4, "Unarmed", who.id)
            return reduced(game, who, [die], [f"Impaired ({why})"])
        pool = reduced(game, who, [Die(4, "Impaired", who.id)])
        return Pool(pool.dice, [f"Impaired ({why}): one d4 and no bonuses", *pool.notes])
    dice: list[tuple[Size, str]] = [(arm.die, arm.name)]
    if attack.feat == "smite":
        dice.append((10, "Smite"))
    if attack.charging and (trample := _trample(game, who, target)):
        dice.append((trample, "Trample"))
    if who.kind == "warband" and target.individual:
        dice.append((12, "Warband"))
    if upper_hand and game.table.upper_hand_steps:
        dice.append((UPPER_HAND_STEPS[upper_hand - 1], "Upper Hand"))
    else:
        dice += [(arm.die, "Upper Hand")] * upper_hand
    fierce = not (attack.ranged or arm.engine)
    return reduced(game, who, [Die(size, source, who.id, fierce=fierce) for size, source in dice])


def _harms_warbands(game: Knights, attack: Attack) -> bool:
    large = attack.large or (attack.arm and (attack.arm.large or attack.arm.blast))
    return bool(large or attack.leads or attack.feat == "frenzy" or not game.cast[attack.who].individual)


def _telling(game: Knights, attack: Attack, target: Character, pool: Pool) -> Pool:
    """The dice that can harm the target."""
    if target.kind == "warband" and not _harms_warbands(game, attack):
        return Pool([], ["An individual cannot harm a Warband without Blast"])
    if target.kind != "structure" or (target.wooden and (attack.fire or (attack.arm and attack.arm.fire))):
        return pool
    breaches = game.table.catapult_breaches and attack.arm and attack.arm.name == "Catapult"
    dice = [die for die in pool.dice if die.size >= (10 if breaches else 12)]
    ignored = ["Ships and structures ignore any die less than a d12"] * (len(dice) < len(pool.dice))
    return Pool(dice, pool.notes + ignored)


def _upper_hand(game: Knights, attack: Attack, target: Character) -> int:
    fight, part = game.fight, game.part(target)
    vulnerable = part is not None and part.vulnerable >= fight.turn
    granted = fight.upper_hand.get(game.cast[attack.who].side, 0)
    return max(granted, AGAINST_THE_VULNERABLE * vulnerable, fight.fighters[attack.who].edge)


def pools_against(game: Knights, attacks: list[Attack], target: Character) -> list[tuple[Attack, Pool]]:
    """Each attacker's own dice. The Upper Hand goes to whoever claims it, or else where it does most."""

    def pool(attack: Attack, upper_hand: int) -> Pool:
        return _telling(game, attack, target, _own_dice(game, attack, target, upper_hand))

    aimed = [attack for attack in attacks if target.id in attack.targets]
    levels = [(attack, _upper_hand(game, attack, target)) for attack in aimed]
    takers = [(a, level) for a, level in levels if level and not impairment(game, a, target)]
    taker, _ = max(
        ((attack, level) for attack, level in takers if pool(attack, level).dice),
        key=lambda pair: (pair[0].claims, pair[1], pair[0].arm.die if pair[0].arm else 0),
        default=(None, 0),
    )
    return [(attack, pool(attack, level if attack is taker else 0)) for attack, level in levels]


def spears_against(game: Knights, attack: Attack) -> list[Die]:
    """What a charge runs into, before it strikes."""
    targets = game.named(attack.targets) if attack.charging else []
    walls = [wall for target in targets if (wall := wall_of(game, target, "spearwall"))]
    members = {who.id: who for wall in walls for who in holding(game, wall)}
    individual = game.cast[attack.who].individual
    return [
        Die(who.arm.die, who.arm.name, who.id)
        for who in members.values()
        if who.arm and (individual or not who.individual)
    ]
