"""A sheet to print for each house of a table. It shows no secret, so anyone may print them all."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET

from moothall.engine import Match, View
from moothall.engine.aids import AIDS, order_of_play, steps_of_a_round
from moothall.web.play.picture import Picture
from moothall.web.play.rulebook import address
from moothall.web.tables import store
from moothall.web.tables.models import Table
from moothall.web.tables.pages.room import describe
from moothall.web.tables.undone import Undone
from moothall.web.tables.visits import visit_table


@gzip_page
@never_cache
@require_GET
def page(request: HttpRequest, table_id: str) -> HttpResponse:
    table = visit_table(request.user, table_id).table
    if not table.started:
        return redirect(table)
    with store.running_rules(table):
        picture = Picture(_at_the_start(table))
        aids = AIDS.apply(picture.view.game, [], picture.scene)
    chosen = [aid for aid in aids if aid.faction.id == request.GET.get("for")]
    context = {"page": picture, "factions": picture.factions, "phases": order_of_play(table.rules)}
    context |= {"aids": aids, "shown": chosen or aids, "chosen": chosen, **describe(table)}
    context["rulebook"] = address(table.rules, table.id)
    return render(request, "play/aids.html", context)


def _at_the_start(table: Table) -> View:
    """The first wait in a step of the game's own round, by when every module has dealt. Until then, now."""
    rules, undone = table.rules, Undone(table)
    own = {step.name for step in steps_of_a_round(rules) if step.name.startswith(f"{rules.game.base.name}.")}
    kept = table.moves.filter(checkpoint__isnull=False).order_by("number")
    # A game without rounds would be searched to its end.
    for move in kept.iterator(chunk_size=20) if own else ():
        if not undone.has_move(move.number):
            match = Match.load(move.saved_match)
            if match.driver.step and match.driver.step.name in own:
                return match.view()
    return Match.load(bytes(table.position)).view()
