from django.urls import path

from procurement.tender.audit import views

urlpatterns = [
    path("rfps/<int:pk>/audit/", views.page, name="audit"),
    path("rfps/<int:pk>/archives/", views.make_archive, name="archive_new"),
    path("rfps/<int:pk>/archives/<int:item>/", views.download, name="archive"),
]
