from django.urls import path

from catalog import views
from core import subjects

app_name = "catalog"
urlpatterns = [
    path("", views.index, name="index"),
    path("accelerators/<str:key>/", views.accelerator, name="accelerator"),
    path("systems/", views.systems, name="systems"),
    path("systems/<str:key>/", views.system, name="system"),
    *subjects.routes("catalog", "urls"),
]
