from django.urls import path

from catalog.published import views

urlpatterns = [path("benchmarks/", views.index, name="published")]
