from django.urls import path

from moothall.web.play import aids, rulebook, screen, views

app_name = "play"
urlpatterns = [
    path("tables/<slug:table_id>/play/", views.board, name="board"),
    path("tables/<slug:table_id>/screen/", screen.big_screen, name="screen"),
    path("tables/<slug:table_id>/curtain/", views.curtain, name="curtain"),
    path("tables/<slug:table_id>/log/", views.whole_log, name="log"),
    path("tables/<slug:table_id>/record/", views.record, name="record"),
    path("tables/<slug:table_id>/aids/", aids.page, name="aids"),
    path("tables/<slug:table_id>/rules/", rulebook.of_table, name="table-rules"),
    path("rules/<slug:game>/", rulebook.page, name="rules"),
]
