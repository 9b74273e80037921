from django.urls import path

from reports.side_by_side import views

urlpatterns = [path("rfps/<int:pk>/side-by-side/", views.page, name="side_by_side")]
