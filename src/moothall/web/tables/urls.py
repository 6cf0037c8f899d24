from django.urls import path

from moothall.web.tables import streams
from moothall.web.tables.pages import room

app_name = "tables"
urlpatterns = [
    path("tables/<slug:table_id>/", room.room, name="room"),
    path("tables/<slug:table_id>/stream/", streams.stream, name="stream"),
    path("tables/<slug:table_id>/seats/<str:seat>/sit/", room.sit, name="sit"),
    path("tables/<slug:table_id>/seats/<str:seat>/open/", room.open_seat, name="open-seat"),
    path("tables/<slug:table_id>/seats/<str:seat>/bot/", room.add_bots, name="add-bot"),
    path("tables/<slug:table_id>/bots/", room.add_bots, name="add-bots"),
    path("tables/<slug:table_id>/phrase/", room.set_phrase, name="phrase"),
    path("tables/<slug:table_id>/cancel/", room.cancel, name="cancel"),
]
