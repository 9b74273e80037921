from django.urls import path

from procurement.handover import views

urlpatterns = [path("handovers/", views.index, name="handovers")]
