from django.urls import path

from reports import views
from reports.award import views as award
from reports.negotiation import views as negotiation
from reports.side_by_side import views as side_by_side

app_name = "reports"
urlpatterns = [
    path("evaluations/<int:pk>/scorecard/", views.section, name="ranking"),
    path("evaluations/<int:pk>/scorecard/<slug:name>/", views.section, name="section"),
    path("evaluations/<int:pk>/figures/<int:option>/<int:node>/", views.figure, name="figure"),
    path("evaluations/<int:pk>/pdf/", views.pdf, name="pdf"),
    path("evaluations/<int:pk>/pdf/status/", views.pdf_status, name="pdf_status"),
    path("evaluations/<int:pk>/pdf/retry/", views.retry_pdf, name="retry_pdf"),
    path("evaluations/<int:pk>/files/<slug:kind>/", views.download, name="download"),
    path("evaluations/<int:pk>/files/<slug:kind>/status/", views.download_status, name="download_status"),
    path("signing-certificate.pem", views.certificate, name="certificate"),
    *award.urlpatterns,
    *negotiation.urlpatterns,
    *side_by_side.urlpatterns,
]
