from django.urls import path

from catalog.taxes import views

urlpatterns = [
    path("taxes/", views.index, name="taxes"),
    path("taxes/new/", views.edit, name="taxes_add"),
    path("taxes/<slug:country>/", views.index, name="country_taxes"),
    path("taxes/<slug:country>/edit/", views.edit, name="taxes_edit"),
    path("taxes/<slug:country>/reset/", views.reset, name="taxes_reset"),
]
