from django.urls import path

from moothall.web.layouts import archive, chronicle

app_name = "layouts"
urlpatterns = [
    path("tables/<slug:table_id>/chronicle/<slug:style>/", chronicle.document, name="chronicle"),
    path("tables/<slug:table_id>/export/", archive.export, name="export"),
    path("games/<slug:game>/import/", archive.import_page, name="import"),
]
