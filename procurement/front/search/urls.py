from django.urls import path

from procurement.front.search import views

urlpatterns = [path("search/", views.page, name="search")]
