from django.urls import path

from moothall.web.layouts import archive, chronicle, undoing

app_name = "layouts"
urlpatterns = [
    path("tables/<slug:table_id>/chronicle/<slug:style>/", chronicle.document, name="chronicle"),
    path("tables/<slug:table_id>/export/", archive.export, name="export"),
    path("tables/<slug:table_id>/undo/", undoing.undo, name="undo"),
    path("games/<slug:game>/import/", archive.import_page, name="import"),
]
