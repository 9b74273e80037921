from django.urls import path

from procurement.legal.screening import views

urlpatterns = [path("rfps/<int:pk>/screening/", views.page, name="screening")]
