from django.urls import path

from procurement.tender.stages import views

urlpatterns = [
    path("rfps/<int:pk>/stages/", views.page, name="stages"),
    path("rfps/<int:pk>/rules/<int:item>/pack/", views.pack, name="pack"),
]
