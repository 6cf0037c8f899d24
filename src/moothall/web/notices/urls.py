from django.urls import path

from moothall.web.notices import pages

app_name = "notices"
urlpatterns = [
    path("settings/notices/", pages.choose, name="choose"),
    path("notices/<slug:code>/", pages.address, name="address"),
]
