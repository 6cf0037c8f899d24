from django.urls import path

from moothall.web.history import views

app_name = "history"
urlpatterns = [
    path("tables/<slug:table_id>/bookmark/", views.bookmark, name="bookmark"),
    path("tables/<slug:table_id>/catch-up/", views.catch_up, name="catch-up"),
    path("tables/<slug:table_id>/replay/", views.replay, name="replay"),
]
