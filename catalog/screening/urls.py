from django.urls import path

from catalog.screening import views

urlpatterns = [
    path("screening/", views.index, name="screening"),
    path("screening/loads/<int:pk>/", views.correct, name="screening_load"),
]
