from django.urls import path

from reports.cancelling import views

urlpatterns = [path("jobs/<int:pk>/cancel/", views.cancel, name="job_cancel")]
