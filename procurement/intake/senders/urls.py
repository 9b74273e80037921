from django.urls import path

from procurement.intake.senders import views

urlpatterns = [
    path("rfps/<int:pk>/benchmarks/<int:item>/sender/", views.sender, name="benchmark_sender"),
    path("rfps/<int:pk>/offers/<int:item>/rival-evidence/remove/", views.take_off, name="rival_evidence"),
]
