from django.urls import path

from catalog.screening import views

urlpatterns = [path("screening/", views.index, name="screening")]
