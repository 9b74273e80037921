from django.urls import include, path

from catalog.export import views

_routes = [
    path("", views.index, name="export_rules"),
    path("ask/", views.ask, name="export_ask"),
    path("review/", views.review, name="export_review"),
    path("import/", views.import_pack, name="export_import"),
    path("pack.yaml", views.download, name="export_pack"),
    path("new/<slug:kind>/", views.entry, name="export_entry_new"),
    path("entries/<slug:kind>/<str:key>/", views.entry, name="export_entry"),
]
urlpatterns = [path("export-rules/", include(_routes))]
