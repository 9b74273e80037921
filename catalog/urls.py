from django.urls import path

from catalog import views

app_name = "catalog"
urlpatterns = [
    path("", views.index, name="index"),
    path("accelerators/<str:key>/", views.accelerator, name="accelerator"),
    path("systems/", views.systems, name="systems"),
    path("systems/<str:key>/", views.system, name="system"),
]
