from django.urls import path

from catalog.availability import views

urlpatterns = [
    path("availability/", views.index, name="availability"),
    path("availability/reports/", views.reports, name="stock_reports"),
    path("availability/reports/new/", views.report_form, name="stock_report_add"),
    path("availability/reports/<int:pk>/", views.report_form, name="stock_report_edit"),
    path("availability/reports/<int:pk>/remove/", views.remove_report, name="stock_report_remove"),
    path("availability/regions/", views.region_list, name="regions"),
    path("availability/regions/<int:pk>/remove/", views.remove_region, name="region_remove"),
]
