from django.urls import path

from moothall.web.clocks import pages

app_name = "clocks"
urlpatterns = [
    path("tables/<slug:table_id>/manage/", pages.manage, name="manage"),
    path("tables/<slug:table_id>/manage/<slug:action>/", pages.ask, name="ask"),
]
