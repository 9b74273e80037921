from django.urls import include, path

from procurement.diligence.security import views

_rfp = [
    path("requirements/", views.index, name="requirements"),
    path("requirements/new/", views.edit, name="requirement_new"),
    path("requirements/standard/", views.add_standard, name="requirements_standard"),
    path("requirements/<str:name>/edit/", views.edit, name="requirement_edit"),
    path("requirements/<str:name>/remove/", views.remove, name="requirement_remove"),
    path("offers/<int:item>/answers/", views.answers, name="offer_answers"),
    path("offers/<int:item>/answers/<str:name>/", views.answer, name="offer_answer"),
]
urlpatterns = [path("rfps/<int:pk>/", include(_rfp))]
