from django.urls import path

from catalog.prices import views

urlpatterns = [
    path("prices/", views.index, name="prices"),
    path("prices/lists/<int:pk>/remove/", views.remove, name="price_list_remove"),
]
