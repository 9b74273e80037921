from django.urls import path

from procurement.intake.prices import views

urlpatterns = [
    path("offers/from-price/", views.add, name="offer_from_price"),
    path("rfps/<int:pk>/prices/<int:item>/offer/", views.complete, name="offer_from_price_form"),
]
