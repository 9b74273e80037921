from django.urls import include, path

from procurement.tender.signoff import views

_routes = [
    path("", views.page, name="signoff"),
    path("propose/", views.propose, name="propose"),
    path("comment/", views.comment, name="comment"),
    path("<int:number>/sign/", views.sign, name="sign"),
    path("<int:number>/award/", views.award, name="award"),
    path("<int:number>/retry/", views.retry, name="award_retry"),
]
urlpatterns = [path("rfps/<int:pk>/sign-off/", include(_routes))]
