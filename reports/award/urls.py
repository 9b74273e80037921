from django.urls import path

from reports.award import views

urlpatterns = [
    path("rfps/<int:pk>/sign-off/reports/<int:item>/", views.report, name="award_report"),
    path("verify/", views.verify, name="verify"),
]
