from django.urls import path

from catalog.libraries import views

urlpatterns = [
    path("libraries/", views.index, name="libraries"),
    path("libraries/new/", views.edit, name="library_new"),
    path("libraries/<str:key>/edit/", views.edit, name="library_edit"),
    path("libraries/<str:key>/discard/", views.discard, name="library_discard"),
]
