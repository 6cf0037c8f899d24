"""Questions that random play hardly ever reaches."""

from tests.games.thrones.battles import HOUND, RODRICK, F, K, attack, battle, play


def _mace_victim():
    table = battle(("tyrell", K), ("lannister", F))
    table.put("lannister", "blackwater", F, routed=True)
    attack(table)
    play(table, "mace-tyrell", HOUND)
    yield table.match


def _thorns_order():
    table = battle(("tyrell", K), ("lannister", F))
    for area in ("harrenhal", "the-reach"):
        table.put("lannister", area, F, order="defense-plus-one")
    attack(table)
    play(table, "queen-of-thorns", HOUND)
    yield table.match


def _retreat_losses():
    table = battle(("lannister", K, K, K), ("stark", F, F, K), "harrenhal")
    table.put("stark", "riverrun", F)
    for area in ("blackwater", "crackclaw-point"):
        table.put("tyrell", area, F)
    attack(table, "harrenhal")
    play(table, HOUND, RODRICK)
    yield table.match


def _against_arryn(card):
    table = battle(
        ("lannister", F), ("arryn", K, K), defense="defense-plus-one", players=7, scenario="mother-of-dragons"
    )
    lannister = table.state.houses["lannister"]
    lannister.discards = ["ser-kevan-lannister", "tyrion-lannister"]
    lannister.hand = [held for held in lannister.hand if held not in lannister.discards]
    attack(table)
    play(table, HOUND, card)
    return table


def _arryn_cards():
    yield _against_arryn("lysa-arryn-mod").match
    table = _against_arryn("robert-arryn")
    yield table.match
    table.answer("arryn", True)
    yield table.match


def rare_questions():
    for stage in (_mace_victim, _thorns_order, _retreat_losses, _arryn_cards):
        yield from stage()
