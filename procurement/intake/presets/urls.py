from django.urls import path

from procurement.intake.presets import views

urlpatterns = [
    path("rfps/start/", views.choose, name="start"),
    path("rfps/start/<slug:work>/", views.start, name="start_with"),
    path("rfps/<int:pk>/copy/", views.copy, name="rfp_copy"),
    path("rfps/<int:pk>/matches/", views.match, name="match"),
    path("rfps/<int:pk>/offers/<int:item>/gaps/", views.gaps, name="offer_gaps"),
]
