from django.urls import path

from catalog.compare import views

urlpatterns = [
    path("compare/", views.compare, name="compare"),
    path("energy/", views.calculator, name="energy"),
]
