from django.urls import include, path

from procurement.diligence.proof import views

_offer = [
    path("proof/", views.checklist, name="offer_proof"),
    path("proof/edit/", views.section, {"name": "proof"}, name="offer_trial"),
    path("proof/checks/<slug:name>/", views.check, name="proof_check"),
    path("proof/files/<slug:sha256>/", views.download, name="proof_file"),
    path("fabric/", views.section, {"name": "fabric"}, name="offer_fabric"),
    path("fabric/<int:version>/tests/<int:position>/remove/", views.remove_test, name="fabric_test_remove"),
]
urlpatterns = [path("rfps/<int:pk>/offers/<int:item>/", include(_offer))]
