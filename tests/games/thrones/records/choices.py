"""Answers our questions from a step's recorded choices, comparing the legal options on the way."""

from moothall.engine.forms import Group, Guided
from moothall.games.thrones.combat.fight import blade_side
from moothall.games.thrones.combat.strength import FINAL_STRENGTH
from moothall.games.thrones.combat.support import supporters
from moothall.games.thrones.steps.marching import Marching, parts_of
from moothall.games.thrones.units import Placed
from tests.games.thrones.records.positions import unordered

TRANSLATORS = {}
# The choices that a record does not mark as forced even when they are.
NEVER_MARKED = {"thrones.disband": "disband", "iron-bank.place-hired": "place-units"}
OPTIONS = {
    "collect-power": "game-of-thrones",
    "ban-defense": "forbid-defense",
    "ban-march-plus-one": "forbid-march-plus-one",
}


def translates(*kinds):
    def declare(translate):
        TRANSLATORS.update(dict.fromkeys(kinds, translate))
        return translate

    return declare


def same(ours, theirs):
    assert unordered(ours) == unordered(theirs)


def offered(form, draft):
    return [option for choice in form.choices(draft) for option in choice.options]


class Choices:
    """One with a single outcome may go unused: our engine answers such questions itself."""

    def __init__(self, step):
        self.step = step
        self.unused = list(step["choices"])

    def peek(self, house, kind):
        wanted = [choice for choice in self.unused if (choice["house"], choice["kind"]) == (house, kind)]
        return min(wanted, key=lambda choice: choice.get("forced", False), default=None)

    def take(self, question, kind):
        choice = self.peek(question.actor, kind)
        assert choice, f"we ask {question.prompt!r}, but the record has no such {kind}"
        self.unused.remove(choice)
        return choice

    def answer(self, game, question):
        return TRANSLATORS[question.kind.name.partition(".")[2]](self, game, question)

    def check_all_used(self, events):
        sole = [(e.actor, NEVER_MARKED.get(e.question)) for e in events if e.kind == "engine.no-choice"]
        for choice in self.unused:
            trivial = choice.get("forced") or (choice["house"], choice["kind"]) in sole
            assert trivial or _needless(choice, self.step), f"we never asked for {choice}"


def _needless(choice, step):
    if choice["kind"] == "consolidate":
        return choice["answer"]["action"] == "nothing" and len(choice["options"]["areas"]) == 1
    if choice.get("source") == "patchface":
        # TX.vassal.25: he has no lasting effect on a vassal, so we do not ask.
        return "vassal-hand" in [chance["kind"] for chance in step["chance"]]
    if choice["kind"] == "loan":
        return not choice["options"]["slots"]
    if choice["kind"] == "march":
        options = choice["options"]
        return len(options["origins"]) == 1 and not any(options["destinations"].values())
    # Against a neutral force we count a house's own support, and ask others only while it is short.
    return choice["kind"] == "support" and not any(fact["kind"] == "combat" for fact in step["facts"])


def one_of(kind, *questions):
    @translates(*questions)
    def translate(choices, game, question):
        choice = choices.take(question, kind)
        ours = {OPTIONS.get(option, option): option for option in question.form.options}
        same(list(ours), choice["options"])
        return ours[choice["answer"]]


one_of("house-card", "house-card", "replacement-card")
one_of("blade", "blade")
one_of("retreat", "retreat")
one_of("wildling-tie", "wildling-tie")
one_of("option", "decree", "preemptive-penalty")
one_of("use", "tyrion-cancel")
one_of("card", "patchface-discard", "aeron-card", "mammoth-card", "massing-discard")
one_of("remove-order", "cersei-order", "thorns-order")
one_of("track", "doran-track", "king-track", "preemptive-track")


@translates("redraw")
def redraw(choices, game, question):
    # T.tides.4: we allow a new card even when the final strength is fixed, since its icons still count.
    if FINAL_STRENGTH.apply(game, None, blade_side(game)):
        return False
    return choices.take(question, "blade-redraw")["answer"]


@translates("direct-retreat")
def direct_retreat(choices, game, question):
    choice = choices.take(question, "retreat")
    same([area for area in question.form.options if area], choice["options"])
    return choice["answer"]


def reference(game, text):
    """A record names attackers by the area that they came from, and does not name a unit's house."""
    (area, unit), combat = Placed.parse(text), game.state.combat
    if combat and (area, unit.house) == (combat.area, combat.attacker.house):
        area = combat.attacker.origin
    return {"area": area, "unit": unit.kind} | ({"routed": True} if unit.routed else {})


def same_units(game, question, references):
    same([reference(game, text) for text in unit_options(question)], references)


def unit_ids(choices, game, question, references):
    """Where an attacker and a unit that stayed behind have one name, the next position tells which it was."""

    def stayed_and_survives(text):
        area, unit = Placed.parse(text)
        after = choices.step["position"]["areas"].get(area, {}).get("units", [])
        here = game.state.units[area].count(unit)
        return not (game.state.combat and game.state.combat.area == area) and after.count(unit.kind) >= here

    ids = sorted(
        unit_options(question), key=lambda text: (stayed_and_survives(text), not _at_origin(game, text))
    )
    return [next(text for text in ids if reference(game, text) == wanted) for wanted in references]


def _at_origin(game, text):
    return Placed.parse(text).area == reference(game, text)["area"]


def unit_options(question):
    form = question.form.shape() if isinstance(question.form, Guided) else question.form
    if isinstance(form, Group):
        return [text for case in form.fields["units"].cases.values() for text in case.options]
    return form.options


def some_units(kind, *questions):
    @translates(*questions)
    def translate(choices, game, question):
        choice, form = choices.take(question, kind), question.form
        same_units(game, question, choice["options"])
        assert (form.least, form.most) == (0 if choice.get("up_to") else choice["count"], choice["count"])
        return unit_ids(choices, game, question, choice["answer"])


some_units("casualties", "casualties")
some_units("retreat-losses", "retreat-losses")
some_units("destroy-units", "destroy-units", "mace-victim")
some_units("upgrade-units", "renly-upgrade", "upgrade-units")
some_units("downgrade-units", "downgrade-units")


@translates("horde-losses")
def horde_losses(choices, game, question):
    choice = choices.take(question, "destroy-units")
    same_units(game, question, choice["options"])
    return {"area": choice["answer"][0]["area"], "units": unit_ids(choices, game, question, choice["answer"])}


@translates("disband")
def disband(choices, game, question):
    return unit_ids(choices, game, question, choices.take(question, "disband")["answer"])


@translates("orders")
def orders(choices, game, question):
    return choices.take(question, "orders")["answer"]


@translates("raven")
def raven(choices, game, question):
    choice = choices.peek(question.actor, "raven")
    answer = choice["answer"]
    if answer["action"] == "look":
        return {"action": "scout"}
    choices.take(question, "raven")
    if answer["action"] == "pass":
        return {"action": None}
    ours = offered(question.form, {"action": "swap", "area": answer["area"]})
    if "iron-bank" not in game.rules.setup.modules:
        # TX.sea.4: without the bank its order is useless here, and illegal there.
        ours = [token for token in ours if token != "sea-iron-bank"]
    same(ours, choice["options"])
    return answer


@translates("scouted-card")
def scouted_card(choices, game, question):
    answer = choices.take(question, "raven")["answer"]
    assert game.state.wildling_deck[0].face == answer["card"]
    return "bottom" if answer["bury"] else "top"


@translates("raid")
def raid(choices, game, question):
    choice, form = choices.take(question, "raid"), question.form
    targets = {origin: list(filter(None, offered(form, {"from": origin}))) for origin in offered(form, {})}
    same(targets, choice["options"])
    return choice["answer"]


@translates("march")
def march(choices, game, question):
    choice, house = choices.take(question, "march"), question.actor
    answer, options = choice["answer"], choice["options"]
    pledges = {
        area: [
            supporter
            for supporter in supporters(game, area, [house])
            if game.state.orders[supporter].house in options.get("pledged", {}).get(area, ())
        ]
        for area in game.state.neutral_forces
    }
    form, origin = Marching(game, house, pledges), answer["from"]
    same(form.origins, options["origins"])
    reach = {
        "+".join(part): list(form.destinations(origin, {}, part))
        for part in parts_of(tuple(form.army(origin)))
    }
    same(reach, {"+".join(sorted(group.split("+"))): to for group, to in options["destinations"].items()})
    moves = {move["to"]: move["units"] for move in answer["moves"]}
    if house not in game.players:
        # A vassal leaves its token unasked, which the position shows.
        return answer | {"leave_power": False}
    assert form.may_leave_power(origin, moves) == options["may_leave_power"]
    return answer


@translates("support")
def support(choices, game, question):
    choice, forms = choices.take(question, "support"), question.form.forms
    same(list(forms), choice["areas"])
    for form in forms.values():
        same(form.options, choice["options"])
    return dict.fromkeys(forms, choice["answer"])


@translates("refuse-support")
def refuse_support(choices, game, question):
    """The recorded players never refuse support."""
    return []


@translates("capture-ships")
def capture_ships(choices, game, question):
    choice = choices.take(question, "port-ships")
    same(offered(question.form, question.form.blank()), choice["options"])
    return choice["answer"]


@translates("consolidate")
def consolidate(choices, game, question):
    if borrowing := choices.peek(question.actor, "loan"):
        same(offered(question.form, {}), borrowing["options"]["areas"])
        return {"area": borrowing["answer"]["area"], "action": "borrow"}
    choice = choices.take(question, "consolidate")
    same(offered(question.form, {}), choice["options"]["areas"])
    return choice["answer"]


def levy(castle, pick):
    recruit = f"upgrade-to-{pick['unit']}" if pick.get("upgrade") else pick["unit"]
    return {"castle": castle, "recruit": recruit, "to": pick["to"]}


@translates("horde-castle")
def horde_castle(choices, game, question):
    choice = choices.peek(question.actor, "muster")
    assert set(choice["options"] if choice else ()) <= set(question.form.options)
    if choice and choice["answer"]:
        castle = choice["answer"][0]["castle"]
        choice["options"] = {castle: choice["options"][castle]}
        return castle
    if choice:
        choices.take(question, "muster")
    return None


@translates("muster")
def muster(choices, game, question):
    choice, form = choices.take(question, "muster"), question.form
    ours = [
        {"castle": castle, "recruit": recruit, "to": to}
        for castle in offered(form, [])
        for recruit in offered(form, [{"castle": castle}])
        for to in offered(form, [{"castle": castle, "recruit": recruit}])
    ]
    same(ours, [levy(castle, pick) for castle, picks in choice["options"].items() for pick in picks])
    return [levy(pick["castle"], pick) for pick in choice["answer"]]


@translates("bid")
def bid(choices, game, question):
    choice = choices.take(question, "bid")
    assert (question.form.least, question.form.most) == (0, choice["max"])
    return choice["answer"]


@translates("break-ties")
def break_ties(choices, game, question):
    choice = choices.take(question, "break-ties")
    assert [sorted(tier) for tier in question.form.tiers] == [sorted(tier) for tier in choice["options"]]
    return choice["answer"]
