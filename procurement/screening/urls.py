from django.urls import path

from procurement.screening import views

urlpatterns = [path("rfps/<int:pk>/screening/", views.page, name="screening")]
