from django.urls import include, path

from procurement.diligence.software import views

_software = [
    path("", views.index, name="workload_software"),
    path("edit/", views.edit, name="workload_software_edit"),
    path("mark/", views.mark, name="workload_software_mark"),
]
urlpatterns = [path("rfps/<int:pk>/workloads/<int:item>/software/", include(_software))]
