from django.urls import path

from catalog import views
from catalog.availability import urls as availability
from catalog.compare import urls as compare
from catalog.export import urls as export
from catalog.libraries import urls as libraries
from catalog.prices import urls as prices
from catalog.published import urls as published
from catalog.rates import urls as rates
from catalog.screening import urls as screening
from catalog.taxes import urls as taxes

app_name = "catalog"
urlpatterns = [
    path("", views.index, name="index"),
    path("accelerators/<str:key>/", views.accelerator, name="accelerator"),
    path("systems/", views.systems, name="systems"),
    path("systems/<str:key>/", views.system, name="system"),
    *availability.urlpatterns,
    *compare.urlpatterns,
    *export.urlpatterns,
    *libraries.urlpatterns,
    *prices.urlpatterns,
    *published.urlpatterns,
    *rates.urlpatterns,
    *screening.urlpatterns,
    *taxes.urlpatterns,
]
