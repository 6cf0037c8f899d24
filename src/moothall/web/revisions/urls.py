from django.urls import path

from moothall.web.revisions import pages

app_name = "revisions"
urlpatterns = [
    path("tables/<slug:table_id>/take-back/", pages.take_back, name="take-back"),
    path("tables/<slug:table_id>/position/", pages.bench, name="bench"),
    path("tables/<slug:table_id>/position/hold/", pages.take_up, name="take-up"),
    path("tables/<slug:table_id>/position/done/", pages.correct, name="correct"),
    path("tables/<slug:table_id>/steps/", pages.choose_step, name="steps"),
    path("tables/<slug:table_id>/steps/<int:number>/rewind/", pages.rewind, name="rewind"),
    path("tables/<slug:table_id>/steps/<int:number>/new-table/", pages.branch, name="branch"),
]
