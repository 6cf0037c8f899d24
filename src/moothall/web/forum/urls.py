from django.urls import path

from moothall.web.forum import desk, pages, syntax

app_name = "forum"
urlpatterns = [
    path("tables/<slug:table_id>/desk/", desk.desk, name="desk"),
    path("tables/<slug:table_id>/desk/<slug:action>/", desk.run, name="run"),
    path("tables/<slug:table_id>/syntax/", syntax.syntax, name="syntax"),
    path("tables/<slug:table_id>/report/", pages.report, name="report"),
    path("maps/<slug:table_id>/<slug:key>/now.png", pages.picture, name="map"),
    path("maps/<slug:table_id>/<slug:key>/turn-<int:turn>.png", pages.picture, name="map"),
]
