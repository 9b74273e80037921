from django.urls import include, path

from procurement.tender.scoring import desk_views, views

_routes = [
    path("", views.page, name="scoring"),
    path("criteria/", views.edit_criteria, name="criteria"),
    path("criteria/remove/", views.remove_criteria, name="criteria_remove"),
    path("evaluators/", views.add_evaluator, name="evaluator_add"),
    path("evaluators/remove/", views.remove_evaluator, name="evaluator_remove"),
    path("show/", views.show_scores, name="scores_show"),
    path("offers/<str:key>/", views.brief, name="brief"),
    path("offers/<str:key>/<str:criterion>/", views.agree, name="score_agree"),
]
urlpatterns = [
    path("rfps/<int:pk>/scoring/", include(_routes)),
    path("scoring/", desk_views.index, name="score_sheets"),
    path("scoring/<int:pk>/", desk_views.sheet, name="score_sheet"),
    path("scoring/<int:pk>/<str:key>/", desk_views.offer, name="score_offer"),
]
