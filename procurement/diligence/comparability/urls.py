from django.urls import include, path

from procurement.diligence.comparability import views

_routes = [
    path("", views.page, name="offer_comparability"),
    path("<int:workload>/accept/", views.accept, name="difference_accept"),
    path("<int:workload>/take-back/", views.take_back, name="difference_take_back"),
    path("<int:workload>/public/", views.use_published, name="evidence_published"),
]
urlpatterns = [path("rfps/<int:pk>/offers/<int:item>/comparability/", include(_routes))]
