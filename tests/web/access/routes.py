"""Every route, with who may see it and who may change anything through it. A new route needs a line here."""

from typing import NamedTuple

from tests.web.access.hall import HOLDER, HOST, MARKUP, OTHER, SIGNED_IN

NOBODY = frozenset()
ANONYMOUS, OWNER = "someone not signed in", "the owner"
ACCOUNTS = frozenset(SIGNED_IN)
EVERYONE = ACCOUNTS | {ANONYMOUS}
PLAYERS = frozenset({HOLDER, OTHER, HOST})
# At a public table these stand for outsiders: all of them, or those who are signed in.
SPECTATORS, KNOWN_SPECTATORS = "spectators", "signed-in spectators"
VIEWERS, KNOWN_VIEWERS = PLAYERS | {SPECTATORS}, PLAYERS | {KNOWN_SPECTATORS}
PASSWORD = "a quiet harbour"


class Route(NamedTuple):
    """`sees` are those whose GET gives 200, and `does` those whose POST of `sent` changes what is stored.

    `fill` has a value for each part of the pattern but the table. Braces in it name the hall's own values.
    """

    pattern: str
    sees: frozenset = NOBODY
    does: frozenset = NOBODY
    sent: dict | str | None = None
    fill: tuple = ()
    stage: str = "playing"
    query: str = ""


def table(rest, *who, **more):
    return Route(f"tables/<slug:table_id>/{rest}", *who, **more)


def api(rest, *who, **more):
    return Route(f"api/v1/tables/<str:table_id>{rest}", *who, **more)


NEWCOMER = {"name": "Nell", "password": PASSWORD}
WHISPER = {"act": "auction.whisper", "answer": "hush", "key": "again", "seat": "blue"}
CONFIRM = '{"decision": "{question}", "verb": "confirm", "value": 7}'

ROUTES = [
    Route("healthz", EVERYONE),
    Route("", EVERYONE),
    Route("rules/<slug:game>/", EVERYONE, fill=("houses",)),
    Route("games/<slug:game>/cover.svg", EVERYONE, fill=("auction",)),
    # Accounts
    Route("sign-in/", EVERYONE, sent={"username": "Bryn" + MARKUP, "password": "a guess"}),
    Route("sign-up/", {ANONYMOUS}, {ANONYMOUS}, NEWCOMER),
    Route("sign-up/<slug:invitation>/", {ANONYMOUS}, {ANONYMOUS}, NEWCOMER, ("any-while-open",)),
    Route("sign-out/", does=ACCOUNTS),
    Route("operator/<str:code>/", sent=NEWCOMER, fill=("operator:1:x",)),
    Route("me/<slug:key>/", fill=("{link}",)),
    Route("reset/", EVERYONE, sent={"name": "Bryn" + MARKUP}),
    Route("reset/<int:user_id>/<slug:code>/", sent={"new": PASSWORD}, fill=("{holder}", "{reset}")),
    Route("settings/", ACCOUNTS),
    Route("settings/name/", sent={"name": "Hester"}),
    Route("settings/link/", does=ACCOUNTS),
    Route("settings/password/", sent={"current": "a guess", "new": PASSWORD}),
    Route("settings/tokens/", does=ACCOUNTS, sent={"label": "mine"}),
    Route("settings/tokens/<int:token_id>/revoke/", does={HOLDER}, fill=("{token}",)),
    Route("settings/notices/", does=ACCOUNTS),
    Route("settings/delete/", ACCOUNTS, ACCOUNTS),
    Route("notices/<slug:code>/", sent={"confirm": ""}, fill=("{channel}",)),
    Route("server/", {OWNER}),
    Route("server/door/", does={OWNER}, sent={"close": ""}),
    Route("server/people/<int:user_id>/ban/", {OWNER}, {OWNER}, fill=("{holder}",)),
    Route("server/people/<int:user_id>/unban/", does={OWNER}, fill=("{banned}",)),
    Route("server/people/<int:user_id>/link/", fill=("{holder}",)),
    # Making and filling a table
    Route("games/<slug:game>/new/", EVERYONE, EVERYONE, {"guest": "Nell"}, ("auction",)),
    Route("games/<slug:game>/play-now/", does=EVERYONE, fill=("auction",)),
    Route("games/<slug:game>/presets/<str:preset>/", sent={"play": ""}, fill=("auction", "none")),
    Route("games/<slug:game>/import/", EVERYONE, fill=("knights",)),
    Route("join/<slug:code>/", sent={"seat": "green", "guest": "Nell"}, fill=("{invite}",)),
    table("", {HOLDER, HOST, SPECTATORS}, stage="waiting"),
    table(""),
    table("join/", {SPECTATORS}, {SPECTATORS}, {"seat": "green", "guest": "Nell"}, stage="waiting"),
    table("seats/<str:seat>/sit/", does={HOST, KNOWN_SPECTATORS}, fill=("green",), stage="waiting"),
    table("seats/<str:seat>/sit/", fill=("blue",)),
    table("seats/<str:seat>/open/", does={HOLDER, HOST}, fill=("blue",), stage="waiting"),
    table("seats/<str:seat>/open/", fill=("blue",)),
    table("seats/<str:seat>/bot/", does={HOST}, fill=("green",), stage="waiting"),
    table("bots/", does={HOST}, stage="waiting"),
    table("phrase/", does={HOLDER, HOST}, sent={"phrase": "luck"}, stage="waiting"),
    table("cancel/", does={HOST}, stage="waiting"),
    table("cancel/"),
    # Playing
    table("play/", VIEWERS, {HOLDER}, {"press": CONFIRM}),
    table("screen/", VIEWERS, sent={"press": CONFIRM}),
    table("screen/", {HOLDER, HOST, SPECTATORS}, stage="waiting"),
    table("stream/", VIEWERS),
    table("curtain/", sent={"lift": "blue"}),
    table("log/", VIEWERS),
    table("aids/", VIEWERS),
    table("rules/", VIEWERS),
    table("record/"),
    table("record/", VIEWERS, stage="finished"),
    table("talk/", VIEWERS, {HOLDER}, {"seat": "blue", "text": "hail"}, query="seat=blue&thread=notes"),
    table("talk/", VIEWERS, query="seat=green&thread=|blue|green|"),
    table("talk/unread/", VIEWERS),
    table("bookmark/", VIEWERS, KNOWN_VIEWERS, {"line": "1"}),
    table("catch-up/", VIEWERS),
    table("replay/", VIEWERS, query="frame=99"),
    table("manage/", VIEWERS),
    table("manage/<slug:action>/", does=PLAYERS, fill=("pause",)),
    table("manage/<slug:action>/", does={HOLDER}, sent={"seat": "blue"}, fill=("resign",)),
    # Putting things right
    table("take-back/", does={HOLDER}),
    table("position/"),
    table("position/hold/", does={HOST}, stage="waiting"),
    table("position/done/"),
    table("steps/", VIEWERS),
    table("steps/<int:number>/rewind/", does={HOST}, fill=(1,)),
    table("steps/<int:number>/new-table/", fill=(1,)),
    table("steps/<int:number>/new-table/", does=VIEWERS, fill=(1,), stage="finished"),
    # The forum
    table("desk/", PLAYERS, {HOLDER}, {"seat": "blue", "text": "7", "moment": "{question}"}),
    table("desk/<slug:action>/", sent={"question": "{question}"}, fill=("resolve",)),
    table("desk/<slug:action>/", sent={"seat": "blue"}, fill=("unseat",)),
    table("syntax/", PLAYERS, query="seat=blue"),
    table("report/", VIEWERS, {HOST}, {"narration": "It rained."}),
    Route("maps/<slug:table_id>/<slug:key>/now.png", fill=("{map}",)),
    Route("maps/<slug:table_id>/<slug:key>/turn-<int:turn>.png", fill=("{map}", 0)),
    # A campaign, of which the host is the keeper
    table("play/", VIEWERS, stage="campaign"),
    table("chronicle/<slug:style>/", VIEWERS, fill=("text",)),
    table("export/", {HOST}, stage="campaign"),
    table("undo/", does={HOST}, sent={"version": "{version}"}, stage="campaign"),
    # The API
    Route("api/v1/openapi.json", EVERYONE),
    Route("api/v1/tables", does=ACCOUNTS, sent={"game": "auction"}),
    api("", KNOWN_VIEWERS),
    api("", {HOLDER, HOST, KNOWN_SPECTATORS}, stage="waiting"),
    api("/seats/<str:seat>", does={HOST, KNOWN_SPECTATORS}, fill=("green",), stage="waiting"),
    api("/seats/<str:seat>", fill=("blue",)),
    api("/answers", does={HOLDER}, sent={"question": "{question}", "answer": 7}),
    api("/acts", does={HOLDER}, sent=WHISPER),
    api("/orders", does={HOLDER}, sent="7", query="seat=blue"),
    api("/manage", does={HOLDER}, sent={"action": "resign", "seat": "blue"}),
    api("/take-back", does={HOLDER}),
    api("/steps", KNOWN_VIEWERS),
    api("/steps/<int:step>/rewind", does={HOST}, fill=(1,)),
    api("/steps/<int:step>/tables", fill=(1,)),
    api("/steps/<int:step>/tables", does=KNOWN_VIEWERS, fill=(1,), stage="finished"),
    api("/corrections"),
    api("/corrections/trial"),
    api("/events", KNOWN_VIEWERS),
    api("/record"),
    api("/record", KNOWN_VIEWERS, stage="finished"),
    api("/report", KNOWN_VIEWERS),
    api("/stream", KNOWN_VIEWERS),
]
