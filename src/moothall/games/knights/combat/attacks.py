"""Declaring attacks: alone or together, at the head of a Warband, Slow, or in a duel."""

from typing import Any

from moothall.engine import Refusal
from moothall.engine.forms import Depends
from moothall.games.knights import stock
from moothall.games.knights.acts import Fields, Pick, Several, Writing, act, flag, for_each, one, people, word
from moothall.games.knights.characters import Character, Item
from moothall.games.knights.combat import clash
from moothall.games.knights.combat.dice import blasts, impairment
from moothall.games.knights.combat.turns import (
    has_action,
    lull,
    may_order,
    ready,
    slow_due,
    spend_action,
    targets,
)
from moothall.games.knights.company.gear import cannot_move, change_hands, take_up
from moothall.games.knights.play import Knights
from moothall.games.knights.sayings import Saying, aside
from moothall.games.knights.standing import bar_to_feats
from moothall.games.knights.state import REFEREE, Attack, Feat, Slow

FEATS = {"smite": "Smite: +d10, gain Dread", "frenzy": "Frenzy: Blast, gain Shame"}

declared = Saying("Declared", "{who} {does} {targets}{how}.", "K.combat.4")
withdrawn = Saying("Withdrawn", "{who} holds back after all.", "K.combat.4", "minor")
leading = Saying("Leading", "{who} leads {warband} from the front{how}.", "K.warband.7")
slowed = Saying("Slowed", "{who} declares a Slow action: {what}{targets}.", "K.combat.13")


def weapon_field(who: Character) -> Pick:
    """What is in hand comes first."""
    held = who.in_hand
    unarmed = {"unarmed": ("Unarmed", None)}
    carried = [*([held] if held else []), *(item for item in who.gear if item.place == "carried")]
    arms = {i.name: (f"{i.name} {stock.qualities(i.arm)}", i) for i in carried if i.arm}
    arms |= {held.name: (arms[held.name][0], held)} if held else {}
    return Pick("With", arms | unarmed if held else unarmed | arms)


def feat_field(game: Knights, among: list[Character], feats: dict[str, str] = FEATS) -> Depends:
    return Depends("who", {who.id: word("Feat", feats, "None") for who in among if who.kind == "knight"})


def _check_feat(game: Knights, attack: Attack, aims: list[Character]) -> None:
    if bar := bar_to_feats(game, game.cast[attack.who]):
        raise Refusal(*bar)
    name = attack.feat.capitalize()
    for target in aims or [None]:  # type: ignore[list-item]
        if why := impairment(game, attack, target):
            raise Refusal(f"{name} is refused, because the attack is Impaired: {why}.", "K.feat.9")
    if attack.ranged:
        raise Refusal(f"{name} needs a melee attack.", "K.feat.3" if attack.feat == "smite" else "K.feat.6")


def _check_targets(game: Knights, attack: Attack, aims: list[Character]) -> None:
    who = game.cast[attack.who]
    if who.id in attack.targets or who.rides in attack.targets:
        raise Refusal(f"{who.name} cannot strike themself or the steed they ride.", "K.feat.7")
    if len(aims) > 1 and not blasts(game, attack, aims):
        raise Refusal("Only a Blast strikes more than one target.", "K.combat.9")
    for target in aims:
        if target.id in game.fight.struck:
            raise Refusal(
                f"The attacks on {target.name} have been rolled this turn. They are all declared together.",
                "K.combat.4",
            )


def make_attack(
    game: Knights, who: Character, aims: list[Character], weapon: Item | None, **how: Any
) -> Attack:
    """Checks an attack and spends the action on it."""
    if weapon and weapon is not who.in_hand:
        change_hands(game, who)
        take_up(who, weapon)
    arm = weapon.arm if weapon else None
    attack = Attack(who.id, list(dict.fromkeys(target.id for target in aims)), arm, **how)
    attack.ranged = bool(arm and arm.ranged and (attack.ranged or not arm.melee))
    _check_targets(game, attack, game.named(attack.targets))
    if attack.feat:
        _check_feat(game, attack, aims)
    if attack.charging and (why := "shooting" if attack.ranged else cannot_move(game, who)):
        raise Refusal(f"{who.name} is {why}, and cannot charge.", "K.field.1")
    slow = slow_due(game, who)
    as_declared = bool(slow and arm and slow.what == arm.name and set(slow.targets) == set(attack.targets))
    if arm and arm.slow and not as_declared:
        raise Refusal(f"{arm.name} is Slow: it and its target must be declared a turn ahead.", "K.combat.13")
    spend_action(game, who, as_declared)
    return attack


def manner(attack: Attack) -> str:
    return aside(attack.arm.name if attack.arm else "unarmed", attack.feat.capitalize())


def _attacking(game: Knights, seat: str) -> Fields | None:
    if not (among := ready(game, seat)):
        return None
    field = targets(game)
    fields: Fields = {
        "who": one(among),
        "target": one(field, "Target"),
        "weapon": for_each(among, weapon_field),
        "feat": feat_field(game, among),
        "also": Several("Also in the Blast", people(field)),
        "allies": Several("Together with", people(among)),
        "charging": flag("Charging"),
        "ranged": flag("Thrown"),
        "claims": flag("Takes the Upper Hand"),
    }
    if seat == REFEREE:
        fields |= {
            "cramped": flag("Close quarters"),
            "fire": flag("With fire"),
            "large": flag("Harms Warbands"),
        }
    return fields | {"wait": flag("Wait for allies")}


@act("Attack", "K.combat.3", _attacking)
def attack(
    game: Knights,
    seat: str,
    who: Character,
    target: Character,
    weapon: Item | None,
    also: list[Character],
    allies: list[Character],
    wait: bool,
    **how: Any,
) -> None:
    made = [make_attack(game, who, [target, *also], weapon, **how)]
    shared = {key: value for key, value in how.items() if key in ("charging", "cramped", "fire")}
    made += [make_attack(game, ally, [target], ally.in_hand, **shared) for ally in allies if ally is not who]
    for each in made:
        does = "charges" if each.charging else "attacks"
        declared(game, who=game.cast[each.who], does=does, targets=game.named(each.targets), how=manner(each))
    game.fight.declared += made
    if not wait:
        _roll_against(game, target)


def joined_with(game: Knights, target: str) -> list[Attack]:
    """The declared attacks that must be rolled with those on a target, and those of their leaders."""
    fight, reached = game.fight, {target}
    for _ in fight.declared:
        reached.update(*(a.targets for a in fight.declared if reached.intersection(a.targets)))
    attacks = [each for each in fight.declared if reached.intersection(each.targets)]
    for led in list(attacks):
        for who in game.fighters:
            if (part := fight.fighters[who.id]).leads == led.who and game.able(who):
                feat: Feat = "smite" if part.smites and not bar_to_feats(game, who) else ""
                ranged = bool(who.arm and not who.arm.melee)
                how = {"charging": led.charging, "cramped": led.cramped, "ranged": ranged}
                attacks.append(Attack(who.id, list(led.targets), who.arm, feat, leads=led.who, **how))
    return attacks


def _roll_against(game: Knights, target: Character) -> None:
    fight, attacks = game.fight, joined_with(game, target.id)
    fight.declared = [each for each in fight.declared if each not in attacks]
    for each in attacks:
        fight.struck += [aim for aim in each.targets if aim not in fight.struck]
        if each.leads:
            fight.fighters[each.who].facing = list(each.targets)
    clash.begin(game, attacks)


def _waiting(game: Knights, seat: str) -> list[Attack]:
    return [a for a in game.fight.declared if may_order(game, seat, game.cast[a.who])] if lull(game) else []


@act(
    "Roll the attack",
    "K.combat.4",
    lambda game, seat: {"target": one(game.named(a.targets[0] for a in _waiting(game, seat)), "Against")},
)
def roll_attack(game: Knights, seat: str, target: Character) -> None:
    _roll_against(game, target)


@act(
    "Hold back",
    "K.combat.4",
    lambda game, seat: {"who": one(game.named(a.who for a in _waiting(game, seat)))},
)
def hold_back(game: Knights, seat: str, who: Character) -> None:
    game.fight.declared = [each for each in game.fight.declared if each.who != who.id]
    game.fight.fighters[who.id].acted = -1
    withdrawn(game, who=who)


def _leading(game: Knights, seat: str) -> Fields:
    among = [who for who in ready(game, seat) if who.human]
    warbands = [who for who in ready(game, REFEREE) if who.kind == "warband"]
    feats = feat_field(game, among, {"smite": FEATS["smite"]})
    return {"who": one(among), "warband": one(warbands, "Warband"), "feat": feats}


@act("Lead from the front", "K.warband.7", _leading)
def lead(game: Knights, seat: str, who: Character, warband: Character, feat: Feat = "") -> None:
    if who.arm and who.arm.slow:
        raise Refusal(f"{who.arm.name} is Slow, and cannot be added to a Warband’s attack.", "K.combat.13")
    if feat:
        _check_feat(game, Attack(who.id, [], who.arm, feat, ranged=bool(who.arm and not who.arm.melee)), [])
    spend_action(game, who)
    part = game.fight.fighters[who.id]
    part.leads, part.smites = warband.id, bool(feat)
    leading(game, who=who, warband=warband, how=aside(feat.capitalize()))


def _slowing(game: Knights, seat: str) -> Fields | None:
    if not lull(game):
        return None
    fight, referee = game.fight, seat == REFEREE
    early = referee and not fight.turn
    among = [who for who in game.run_by(seat, game.fighters) if game.able(who) and who.kind != "structure"]
    among = [who for who in among if early or who.side == fight.side]

    def slow_arms(who: Character) -> Pick:
        arms = {item.name: (item.name, item.name) for item in who.gear if item.arm and item.arm.slow}
        return Pick("With", arms | {"": ("Something else", "")})

    fields: Fields = {
        "who": one(among),
        "weapon": for_each(among, slow_arms),
        "what": Depends("weapon", {"": Writing("What", 120, "something slow")}),
        "aims": Several("Targets", people(targets(game))),
    }
    return fields | {"before": flag("Declared before the combat began")} if early else fields


@act("Declare a Slow action", "K.combat.13", _slowing)
def declare_slow(
    game: Knights,
    seat: str,
    who: Character,
    weapon: str,
    aims: list[Character],
    what: str = "",
    before: bool = False,
) -> None:
    fight, part = game.fight, game.fight.fighters[who.id]
    turn = fight.coming_turn(who.side) if before else fight.next_turn(who.side)
    if any(slow.turn == turn for slow in part.slow) or (before and not has_action(game, who)):
        raise Refusal(f"That turn of {who.name} is already spoken for.", "K.combat.15")
    if weapon and not aims:
        raise Refusal("A Slow attack is declared with its target.", "K.combat.13")
    part.slow.append(Slow(turn, weapon or what, [target.id for target in aims]))
    slowed(game, who=who, what=weapon or what, targets=aside(*(target.name for target in aims)))
