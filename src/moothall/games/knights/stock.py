"""The lists of arms, goods, Traits, Skills, foes, Warbands, ships and structures."""

from moothall.games.knights.characters import Arm, Item, Profile

TRAITS = (
    "Bold", "Patient", "Hardy", "Nimble", "Watchful", "Devout",
    "Gracious", "Cunning", "Stubborn", "Fearsome", "Merciful", "Merry",
)  # fmt: skip
SKILLS = (
    "Riding", "Hunting", "Healing", "Courtesy", "Command", "Heraldry",
    "Old lore", "Stealth", "Seafaring", "Masonry", "Stewardship", "Song",
)  # fmt: skip

WEAPONS = {
    arm.name: arm
    for arm in (
        Arm("Sword", 8),
        Arm("Mace", 8),
        Arm("Axe", 6),
        Arm("Spear", 6),
        Arm("Javelin", 6, ranged=True),
        Arm("Long axe", 6, long=True),
        Arm("Billhook", 8, long=True),
        Arm("Pike", 8, long=True),
        Arm("Greatsword", 10, long=True),
        Arm("Lance", 10),
        Arm("Shortbow", 6, melee=False, ranged=True, long=True),
        Arm("Crossbow", 10, melee=False, ranged=True, long=True, slow=True),
        Arm("Dagger", 6),
    )
}
ENGINES = {
    arm.name: arm
    for arm in (
        Arm("Battering ram", 12, engine=True),
        Arm("Bolt thrower", 10, melee=False, ranged=True, large=True, engine=True),
        Arm("Catapult", 10, melee=False, ranged=True, large=True, blast=True, engine=True),
        Arm("Trebuchet", 12, melee=False, ranged=True, large=True, engine=True),
    )
}
ARMS = WEAPONS | ENGINES
ARMOUR = ("Mail", "Plate", "Shield")
LUXURIES = (
    "Fine clothing", "Extravagant clothing", "Subtle jewellery", "Regal jewellery", "Scroll", "Book", "Tome",
    "Perfume", "Spice", "Coffer of coin", "Feast",
)  # fmt: skip

RELIEFS = {
    "Shame": "Make a sacrifice, or do penance.",
    "Ache": "Indulge a selfish vice.",
    "Dread": "Nurture or witness a spark of hope in someone outside the party.",
}
ANY_HOPE = "Nurture or witness a spark of hope in someone."
PLIGHTS = {
    "Chaos": "Enforce your authority.",
    "Debt": "Refill the treasury.",
    "Famine": "Get food in store.",
    "Misery": "Lift the people’s spirits.",
    "Panic": "Make the vassals feel protected.",
}


def item(name: str, arm: Arm | None = None, used: bool = False) -> Item:
    arm = arm or ARMS.get(name)
    bulky = name in ("Lance", "Shield", "Coffer of coin") or bool(arm and arm.long)
    return Item(name, "used" if used else "carried", bulky, arm)


def _arms(*names: str) -> tuple[Arm, ...]:
    return tuple(ARMS[name] for name in names)


_ORDINARY, _NONE, _HARNESS = (10, 10, 10), (0, 0, 0), ("Mail", "Shield")
PROFILES = {
    profile.name: profile
    for profile in (
        Profile("Bandit", "person", (10, 10, 7), 2, _arms("Axe")),
        Profile("Bandit chief", "person", (12, 11, 12), 4, _arms("Sword"), ("Mail",)),
        Profile("Commoner", "person", _ORDINARY, 2),
        Profile("Archer", "person", (10, 12, 8), 2, _arms("Shortbow", "Dagger")),
        Profile("Crossbowman", "person", _ORDINARY, 2, _arms("Crossbow", "Dagger"), ("Mail",)),
        Profile("Spearman", "person", _ORDINARY, 3, _arms("Spear"), _HARNESS),
        Profile("Rival Knight", "knight", (13, 11, 12), 6, _arms("Sword", "Lance"), _HARNESS),
        Profile("Wolf", "person", (9, 14, 6), 3, (Arm("Jaws", 6, natural=True),)),
        Profile("Giant", "person", (18, 7, 9), 8, (Arm("Tree trunk", 12, large=True),), armour=1, large=True),
        Profile("Horse", "steed", (12, 12, 5), 2),
        Profile("Charger", "steed", (14, 10, 7), 4, trample=8),
        Profile("Conscripts", "warband", (10, 10, 7), 4, _arms("Long axe")),
        Profile("Skirmishers", "warband", (10, 13, 10), 2, _arms("Shortbow")),
        Profile("Mercenaries", "warband", _ORDINARY, 5, _arms("Billhook")),
        Profile("Cavalry", "warband", (10, 13, 10), 4, _arms("Javelin", "Axe"), horsed=True),
        Profile("Knights", "warband", (13, 10, 13), 7, _arms("Mace"), _HARNESS, horsed=True, trample=8),
        Profile("Wooden Fort", "structure", _NONE, 10, wooden=True),
        Profile("Stone Fort", "structure", _NONE, 10, armour=1),
        Profile("Stone Castle", "structure", _NONE, 15, armour=2),
        Profile("Siege Tower", "structure", _NONE, 7, wooden=True),
        Profile("Rowboat", "structure", _NONE, 4, wooden=True, about="Carries 6 passengers."),
        Profile("Longship", "structure", _NONE, 10, wooden=True, about="Carries 1 Warband."),
        Profile("Raiding Ship", "structure", _NONE, 10, armour=1, wooden=True, about="Carries 3 Warbands."),
    )
}
QUALITIES = ("ranged", "long", "slow", "blast", "fire", "large", "natural")


def qualities(arm: Arm) -> str:
    """Such as "d10, ranged, long, Slow"."""
    terms = {"slow": "Slow", "blast": "Blast", "ranged": "melee or ranged" if arm.melee else "ranged"}
    return ", ".join([f"d{arm.die}", *(terms.get(name, name) for name in QUALITIES if getattr(arm, name))])
