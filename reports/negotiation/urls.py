from django.urls import path

from reports.negotiation import views

urlpatterns = [
    path("evaluations/<int:pk>/what-if/", views.what_if, name="what_if"),
    path("evaluations/<int:pk>/targets/", views.targets, name="targets"),
]
