from django.urls import path

from moothall.web.tables import streams
from moothall.web.tables.pages import covers, joining, new_table, room

app_name = "tables"
urlpatterns = [
    path("games/<slug:game>/cover.svg", covers.cover, name="cover"),
    path("games/<slug:game>/new/", new_table.new_table, name="new"),
    path("games/<slug:game>/play-now/", new_table.play_now, name="play-now"),
    path("games/<slug:game>/presets/<str:preset>/", new_table.use_preset, name="preset"),
    path("join/<slug:code>/", joining.invited, name="invite"),
    path("tables/<slug:table_id>/join/", joining.walk_in, name="join"),
    path("tables/<slug:table_id>/", room.room, name="room"),
    path("tables/<slug:table_id>/stream/", streams.stream, name="stream"),
    path("tables/<slug:table_id>/seats/<str:seat>/sit/", room.sit, name="sit"),
    path("tables/<slug:table_id>/seats/<str:seat>/open/", room.open_seat, name="open-seat"),
    path("tables/<slug:table_id>/seats/<str:seat>/bot/", room.add_bots, name="add-bot"),
    path("tables/<slug:table_id>/bots/", room.add_bots, name="add-bots"),
    path("tables/<slug:table_id>/phrase/", room.set_phrase, name="phrase"),
    path("tables/<slug:table_id>/cancel/", room.cancel, name="cancel"),
]
