from django.urls import path

from catalog.rates import views

urlpatterns = [
    path("rates/", views.index, name="rates"),
    path("rates/typed/<int:pk>/remove/", views.remove, name="rate_remove"),
]
