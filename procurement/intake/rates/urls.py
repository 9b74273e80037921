from django.urls import path

from procurement.intake.rates import views

urlpatterns = [path("rfps/<int:pk>/rates/", views.index, name="rates")]
