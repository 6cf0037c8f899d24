"""Compares the events of a step with its recorded facts."""

from collections import Counter

from tests.games.thrones.records.choices import same

PARTS = {
    "units": "unit_strength",
    "order": "order_bonus",
    "support": "support",
    "garrison": "garrison",
    "card": "card_strength",
    "blade": "blade",
    "tides": "tides_strength",
}
LOSSES = ("swords", "skull", "already-routed", "cannot-retreat", "no-retreat-area", "retreat-supply")


def compare_facts(game, step, events):
    def ours(kind):
        return [event for event in events if event.kind.partition(".")[2] == kind]

    def theirs(kind, *fields):
        facts = [fact for fact in step["facts"] if fact["kind"] == kind]
        return [tuple(fact[field] for field in fields) for fact in facts] if fields else facts

    assert [(e.area, e.winner) for e in ours("combat-won")] == theirs("combat", "area", "winner")
    for fact in theirs("combat"):
        _compare_side(game.state.last_combat.attacker, fact["attacker"])
        _compare_side(game.state.last_combat.defender, fact["defender"])

    lost = [
        (e.house, e.cause, unit) for e in ours("units-destroyed") if e.cause in LOSSES for unit in e.units
    ]
    recorded = theirs("losses", "house", "cause", "units")
    assert Counter(lost) == Counter(
        (house, cause, unit) for house, cause, units in recorded for unit in units
    )

    assert [(e.house, e.to) for e in ours("retreated")] == theirs("retreat", "house", "to")
    assert [(e.area, e.force) for e in ours("neutral-overcome")] == theirs(
        "neutral-force", "area", "strength"
    )
    assert [(list(e.cards),) for e in ours("westeros-revealed")] == theirs("revealed", "cards")
    attacks = [(e.strength, e.total, e.card, e.house) for e in ours("wildlings-fought")]
    assert attacks == theirs("wildlings", "strength", "total_bid", "card", "house")
    captured = [
        (area, by, ships) for area, by, ships in theirs("port-captured", "area", "by", "ships") if ships
    ]
    same([(e.port, e.house, len(e.ships)) for e in ours("ships-captured")], captured)


def _compare_side(side, recorded):
    parts = Counter()
    for term in side.strength.terms:
        parts[term.part] += term.amount
    ours = {field: parts[part] for part, field in PARTS.items() if parts[part] or field in recorded}
    ours |= {
        "house": side.house,
        "card": next(iter(side.cards), None),
        "total": side.strength.value,
        "swords": side.swords,
        "fortifications": side.fortifications,
    }
    assert ours == {field: recorded.get(field) for field in ours}
