"""The board and everything beside it, as one viewer sees them."""

from collections.abc import Iterator

from msgspec import structs

from moothall.atlas import Chart
from moothall.atlas.cover import Cover
from moothall.atlas.hooks import ART, CHART, COVER
from moothall.engine import SCENE
from moothall.engine.scene import (
    Arrow,
    Cards,
    Contender,
    Contest,
    Face,
    Gauge,
    Ground,
    Note,
    Piece,
    Place,
    Rank,
    Row,
    Scene,
    Standings,
    Track,
)
from moothall.engine.words import capitalised
from moothall.games.thrones.base import base
from moothall.games.thrones.bidding import auction
from moothall.games.thrones.combat.playing import house_card
from moothall.games.thrones.combat.strength import FORTIFICATIONS, STRENGTH, SWORDS
from moothall.games.thrones.combat.support import support_of
from moothall.games.thrones.hands import strongest_first
from moothall.games.thrones.influence import stars
from moothall.games.thrones.interface import faces
from moothall.games.thrones.map import art, chart
from moothall.games.thrones.map.drawing import DRAWINGS
from moothall.games.thrones.pieces import DOMINANCE, KINGS_COURT
from moothall.games.thrones.play import Thrones
from moothall.games.thrones.state import Combat, Side
from moothall.games.thrones.steps.march import march_turn
from moothall.games.thrones.steps.planning import assign_orders
from moothall.games.thrones.steps.raven import scouted_card
from moothall.games.thrones.steps.setup import HOUSES
from moothall.games.thrones.supply import Supply
from moothall.games.thrones.units import Placed
from moothall.games.thrones.victory import ranked, scores
from moothall.games.thrones.wildlings import MOST_THREAT, THREAT_SPACE, WATCH


@base.changes(CHART, "base")
def westeros(game: Thrones, _: Chart | None) -> Chart:
    return chart(game.state.map)


@base.changes(ART, "base")
def thrones_art(game: Thrones, _: dict[str, str]) -> dict[str, str]:
    return {**art(), **game.rules[DRAWINGS]}


@base.changes(COVER, "base")
def six_houses_and_a_throne(game: Thrones, _: Cover) -> Cover:
    row = ("greyjoy", "stark", "lannister", "iron-throne", "baratheon", "tyrell", "martell")
    return Cover("#8a2a1f", [art()[name] for name in row])


@base.on(SCENE)
def board(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state = game.state
    scene.heading = f"Round {state.round} of {state.last_round}"
    scene.factions = [game.rules[HOUSES][house] for house in state.houses]
    for name, area in game.board.areas.items():
        icons = ["castle", "stronghold"][area.castle - 1 : area.castle] if area.castle else []
        icons += ["barrel"] * area.barrels + ["crown"] * area.crowns
        contested = state.combat is not None and state.combat.area == name
        scene.ground[name] = Ground(
            game.controller(name), state.homes.get(name), icons, name in state.blocked, contested
        )
    scene.pieces += [*_units(game), *_orders(game), *_markers(game)]
    for side in state.combat.sides if state.combat else ():
        scene.arrows += [Arrow(side.origin, side.area, side.house)] if side.origin else []
        scene.arrows += [Arrow(area, side.area, side.house, dashed=True) for area in support_of(game, side)]


def _units(game: Thrones) -> Iterator[Piece]:
    name = game.rules.words.name
    for area, units in game.state.units.items():
        for unit in units:
            label = f"{name(unit.house)} {name(unit.kind)}" + " (routed)" * unit.routed
            subjects = (f"unit:{Placed(area, unit).id}",) + (f"unit-type:{unit.kind}",) * (not unit.routed)
            yield Piece(area, unit.kind, label, unit.house, spent=unit.routed, subjects=subjects)


def _orders(game: Thrones) -> Iterator[Piece]:
    name = game.rules.words.name
    planned = {area: secret.value for area, secret in game.state.planned.items()}
    for area, order in (planned | game.state.orders).items():
        if order:
            yield Piece(area, order.token, f"{name(order.house)}: {name(order.token)}", order.house, "order")
        else:
            yield Piece(area, "order-back", "An order, face down", game.occupant(area), "order")


def _markers(game: Thrones) -> Iterator[Piece]:
    state, name = game.state, game.rules.words.name
    for area, house in state.power_tokens.items():
        yield Piece(area, "power-token", f"{name(house)} power token", house, "marker")
    for area, garrison in state.garrisons.items():
        label = f"{name(garrison.house)} garrison of {garrison.strength}"
        yield Piece(area, "garrison", label, garrison.house, "marker", str(garrison.strength))
    for area, force in state.neutral_forces.items():
        yield Piece(area, "neutral-force", f"Neutral force of {force}", None, "marker", str(force))


@base.on(SCENE)
def standings(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, points = game.state, scores(game)
    rows, fielded = [], []
    # Once the game is over, equal scores stand as its tie-breaks have placed them.
    listed = dict.fromkeys([*(ranked(game) if game.flow.ending else ()), *state.houses])
    for house in sorted(listed, key=lambda house: -points.get(house, -1)):
        supply, own = Supply(game, house), state.houses[house]
        limits, armies = ("·".join(map(str, sizes)) or "–" for sizes in (supply.limits, supply.armies({})))
        rows.append(Row(house, [str(points.get(house, "–")), str(own.power), str(own.supply), limits]))
        fielded.append(Row(house, [armies, limits]))
    title = f"A score of {state.score_to_win} wins"
    scene.panels += [
        Standings(["Score", "Power", "Supply", "Army limit"], rows, id="standings", title=title),
        Standings(["Armies", "Limit"], fielded, id="armies", title="Armies in the field", place="reference"),
    ]
    for track, order in state.tracks.items():
        ranks = [
            Rank(house, ("star",) * stars(game, house) if track == KINGS_COURT else ()) for house in order
        ]
        title = game.rules.words.name(track)
        scene.panels.append(Track(ranks, _token(game, track), id=track, title=title))


def _token(game: Thrones, track: str) -> Face | None:
    for token, its in game.rules[DOMINANCE].items():
        if its == track:
            name, used = game.rules.words.name(token), token in game.state.used_tokens
            return Face(f"token:{token}", name, art=token, owner=game.holder(token), spent=used)
    return None


@base.on(SCENE)
def wildlings(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state = game.state
    if state.wildling_strength is not None and not state.wildling_card:
        text = f"The bids must add up to {state.wildling_strength} to hold the Wall."
        scene.panels.insert(0, Note(text, id="attack", title="The wildlings attack", place="now"))
    if state.threat is not None:
        marks = list(range(0, MOST_THREAT + 1, THREAT_SPACE))
        scene.panels.append(Gauge(state.threat, marks, "wildling", id="threat", title="Wildling threat"))
        if top := state.wildling_deck[0].value:
            card = faces.wildling_card(game.rules, top)
            # It is what the Raven's holder, or a bidder against the wildlings, is deciding about.
            asked = game.asking.wave if game.asking else []
            at_stake = any(q.kind is scouted_card or WATCH in q.args for q in asked)
            title = "Top wildling card, as you know it"
            scene.panels.append(
                Cards([card], id="scouted", title=title, place="now" if at_stake else "status")
            )


@base.on(SCENE)
def combat(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    fought = game.state.combat or game.state.last_combat
    if fought:
        title = f"{'Combat' if game.state.combat else 'Last combat'} in {game.rules.words.name(fought.area)}"
        sides = [_contender(game, fought, side) for side in fought.sides]
        # Those who fought see the result beside their next decision.
        marching = scene.phase == march_turn.title
        fresh = marching and any(game.seat_of(side.house) in seats for side in fought.sides)
        place: Place = "now" if game.state.combat or fresh else "status" if marching else "reference"
        scene.panels.append(Contest(sides, id="combat", title=title, place=place))


def _contender(game: Thrones, fought: Combat, side: Side) -> Contender:
    total, swords, fortifications = side.strength, side.swords, side.fortifications
    if total is None:
        total = STRENGTH.total(game, side)
        swords, fortifications = SWORDS.total(game, side).value, FORTIFICATIONS.total(game, side).value
    return Contender(
        side.house,
        "Attacker" if side.attacking else "Defender",
        [(game.rules.words.term(term), term.amount) for term in total.terms],
        total.value,
        [faces.house_card(game.rules, card) for card in side.cards],
        ["sword"] * swords + ["fortification"] * fortifications,
        fought.winner == side.house,
    )


@base.on(SCENE)
def this_round(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, rules = game.state, game.rules
    planning = scene.phase == assign_orders.title
    place: Place = "reference" if state.orders or planning else "now"
    bidding = scene.phase == auction.title
    if state.bids and (bidding or not state.orders):
        bids = sorted(state.bids.amounts.items(), key=lambda bid: -bid[1])
        rows = [Row(house, [str(amount)]) for house, amount in bids]
        title = f"Bids for the {rules.words.name(state.bids.stake)}"
        scene.panels.append(
            Standings(["Bid"], rows, id="bids", title=title, place="now" if bidding else place)
        )
    if state.wildling_card:
        turned = faces.wildling_card(rules, state.wildling_card)
        scene.panels.append(Cards([turned], id="wildling-card", title="Wildling card", place=place))
    if state.banned:
        text = rules.words.say("{orders} may not be placed.", {"orders": state.banned})
        scene.panels.append(
            Note(text, id="bans", title="Banned this round", place="now" if planning else "status")
        )
    if state.westeros_cards:
        cards = [faces.westeros_card(rules, card) for card in state.westeros_cards.values()]
        place = "reference" if state.orders else "status"
        scene.panels.append(Cards(cards, id="westeros-cards", title="Westeros cards", place=place))
        for card in state.westeros_cards.values():
            if any(card in question.args for question in (game.asking.wave if game.asking else [])):
                shown = [faces.westeros_card(rules, card)]
                scene.panels.insert(0, Cards(shown, id="resolving", title="Being resolved", place="now"))
                break


@base.on(SCENE)
def cards(game: Thrones, scene: Scene, seats: tuple[str, ...]) -> None:
    state, rules = game.state, game.rules
    # Whoever is choosing a card wants to see what the opponent could play.
    asked = game.asking.wave if game.asking else []
    choosing = [question.actor for question in asked if question.kind is house_card]
    facing = (
        [game.opponent(side).house for side in game.combat.sides if side.house in choosing]
        if choosing
        else []
    )
    for house, own in state.houses.items():
        hand = [faces.house_card(rules, card) for card in strongest_first(game, own.hand)]
        discards = [faces.house_card(rules, card) for card in strongest_first(game, own.discards)]
        shown = hand + [structs.replace(face, spent=True) for face in discards]
        title = f"{rules.words.name(house)}’s hand"
        place: Place = "now" if house in facing else "reference"
        scene.panels.append(Cards(shown, house, id=f"hand-{house}", title=title, place=place))
    for deck, pile in state.westeros_discards.items():
        if pile:
            title = capitalised(f"{rules.words.name(deck)}: discards")
            shown = [faces.westeros_card(rules, card) for card in pile]
            scene.panels.append(Cards(shown, id=deck, title=title, place="reference"))
