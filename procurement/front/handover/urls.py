from django.urls import path

from procurement.front.handover import views

urlpatterns = [path("handovers/", views.index, name="handovers")]
