from django.urls import path

from moothall.web.talk import views

app_name = "talk"
urlpatterns = [
    path("tables/<slug:table_id>/talk/", views.talk, name="talk"),
    path("tables/<slug:table_id>/talk/unread/", views.unread, name="unread"),
]
