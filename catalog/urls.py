from django.urls import path

from catalog import views
from catalog.availability import views as availability
from catalog.compare import views as compare
from catalog.export import views as export
from catalog.libraries import views as libraries
from catalog.prices import views as prices
from catalog.published import views as published
from catalog.rates import views as rates
from catalog.screening import views as screening
from catalog.taxes import views as taxes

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
