"""A running game as a file, and a new table made from one. The dice secret stays behind."""

import json
from typing import Any

import msgspec
from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_GET, require_http_methods

from moothall.engine import Data, Line, Match, MoothallError, RuleSet, Setup, Unreadable, offer, rules_for
from moothall.engine.layouts import Layout, layouts
from moothall.engine.saved import state_versions
from moothall.web.accounts.forms import NewcomerForm
from moothall.web.accounts.guests import check_welcome, user_or_new_guest
from moothall.web.accounts.models import User
from moothall.web.accounts.throttles import for_address
from moothall.web.storage import quick
from moothall.web.tables import log, seating, store
from moothall.web.tables.errors import NotAllowed
from moothall.web.tables.models import TABLE_NAME_LENGTH, LogLine, Table
from moothall.web.tables.visits import visit_table
from moothall.web.tables.writer import locked, writes

FORMAT = "moothall-campaign/1"
LARGEST_FILE = 20 * 2**20
# Reading takes memory for each value, and every other table's moves wait while the lines are stored.
MOST_VALUES = 1_000_000
LONGEST_CHRONICLE = 100_000


class Archive(Data):
    """`state` and `chronicle` are as the keeper sees them."""

    format: str
    name: str
    setup: Setup
    versions: dict[str, int]
    state: dict[str, Any]
    chronicle: list[Line]


class ImportForm(NewcomerForm):
    file = forms.FileField(label="The exported campaign", widget=forms.FileInput({"accept": ".json"}))
    field_order = ("file", "guest")


def _layout(game: str) -> Layout:
    if game not in layouts():
        raise Http404("That game cannot be exported or imported.")
    return layouts()[game]


@gzip_page
@never_cache
@require_GET
def export(request: HttpRequest, table_id: str) -> HttpResponse:
    visit = visit_table(request.user, table_id)
    keeper, view = _layout(visit.table.setup.game).keeper, visit.view()
    if keeper not in visit.seats:
        raise NotAllowed(f"An export holds secrets, so only {view.rules.words.name(keeper)} can make one.")
    lines = [
        msgspec.structs.replace(line, kind=line.kind.removeprefix(store.NOTE), data=None)
        for line in log.standing(visit.table, log.heard(visit))
    ]
    archive = Archive(
        FORMAT, visit.table.name, view.rules.setup, state_versions(view.rules), view.state(), lines
    )
    headers = {"Content-Disposition": f'attachment; filename="campaign-{table_id}.json"'}
    return HttpResponse(msgspec.json.encode(archive), content_type="application/json", headers=headers)


def read_archive(data: bytes, game: str) -> tuple[Archive, RuleSet]:
    """It is tried on a match of its own, so that a damaged file leaves no table behind."""
    if len(data) > LARGEST_FILE:
        raise Unreadable(f"The file is larger than {LARGEST_FILE // 2**20} MB.")
    if sum(map(data.count, b",[{")) > MOST_VALUES:
        raise Unreadable(f"The file holds more than {MOST_VALUES:,} values.")
    try:
        raw = msgspec.json.decode(data.decode(json.detect_encoding(data)))
        if not isinstance(raw, dict) or raw.get("format") != FORMAT:
            raise Unreadable("This is not a campaign that this version of Moothall exports.")
        archive = msgspec.convert(raw, Archive)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Unreadable(f"The file cannot be read as a campaign. {str(error)[:200]}.") from None
    if len(archive.chronicle) > LONGEST_CHRONICLE:
        raise Unreadable(f"The chronicle is longer than {LONGEST_CHRONICLE:,} lines.")
    if archive.setup.game != game:
        raise Unreadable(f"This is not a campaign of {offer(game).game.name}.")
    rules = rules_for(archive.setup)
    if archive.versions != state_versions(rules):
        raise Unreadable("This campaign was exported by another version of Moothall. Upgrade both servers.")
    Match.start(rules).act(*_restoring(archive))
    return archive, rules


def _restoring(archive: Archive) -> tuple[str, str, Any]:
    layout = _layout(archive.setup.game)
    return layout.keeper, layout.restoring, {"state": msgspec.json.encode(archive.state).decode()}


def _new_table(user: User, archive: Archive, rules: RuleSet) -> Table:
    """Bots keep the players' seats until they are offered."""
    keeper = _layout(rules.game.id).keeper
    name = "".join(filter(str.isprintable, archive.name))[:TABLE_NAME_LENGTH]
    table = seating.create_table(
        user, rules, ["me" if seat == keeper else "bot" for seat in rules.seat_ids], name=name
    )
    # The old chronicle was not played here, so it is kept as notes, outside the record.
    notes = [
        LogLine(
            table_id=table.id,
            move=0,
            hearers=LogLine.EVERYONE if line.audience is None else f"|{keeper}|",
            line=msgspec.json.encode(msgspec.structs.replace(line, kind=store.NOTE + line.kind)),
        )
        for line in archive.chronicle
    ]
    _restore(table.id, archive, notes)
    return table


@writes
def _restore(table_id: str, archive: Archive, notes: list[LogLine]) -> None:
    table = locked(table_id)
    match = store.match_to_play(table)
    quick.insert(*notes)
    store.append(table, match, match.act(*_restoring(archive)))


@never_cache
@require_http_methods(["GET", "POST"])
def import_page(request: HttpRequest, game: str) -> HttpResponse:
    _layout(game)
    form = ImportForm(request)
    if form.is_valid():
        check_welcome(request)
        for_address(request, "Too many imports have come from here.", settings.LIMITS.imports).spend()
        try:
            archive, rules = read_archive(form.cleaned_data["file"].read(LARGEST_FILE + 1), game)
        except MoothallError as error:
            form.add_error("file", str(error))
        else:
            return redirect(_new_table(user_or_new_guest(request, form.guest_name), archive, rules))
    return render(request, "layouts/import.html", {"form": form, "game": offer(game).game})
