from django.urls import path

from procurement.intake.imports import views

urlpatterns = [
    path("rfps/<int:pk>/imports/", views.index, name="imports"),
    path("rfps/<int:pk>/imports/<int:item>/", views.detail, name="import"),
    path("rfps/<int:pk>/imports/items/<int:item>/", views.preview, name="import_item"),
    path("rfps/<int:pk>/imports/items/<int:item>/discard/", views.discard, name="import_discard"),
]
