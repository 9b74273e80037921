from django.urls import include, path

from procurement.legal.export import service, views

_offer = [
    path("", views.detail, name="offer_export"),
    path("facts/", views.terms, name="export_terms"),
    path("decide/", views.decide, name="export_decide"),
    path("attestation-template/", views.attestation_template, name="export_template"),
    *(
        path(f"{kind}s/new/", views.paper, {"kind": kind}, name=f"export_{kind}_new")
        for kind in service.PAPERS
    ),
    path("licences/use/", views.use_licence, name="export_licence_use"),
    path("papers/<int:number>/", views.paper, name="export_paper"),
    path("papers/<int:number>/remove/", views.remove_paper, name="export_paper_remove"),
    path("papers/<int:number>/file/", views.paper_file, name="export_paper_file"),
]
urlpatterns = [
    path("legal/", views.home, name="legal"),
    path("legal/queue.csv", views.queue_csv, name="legal_csv"),
    path("rfps/<int:pk>/export-flags/", views.flags, name="export_flags"),
    path("rfps/<int:pk>/offers/<int:item>/export/", include(_offer)),
]
