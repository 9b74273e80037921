from django.urls import path

from procurement.front.asks import views

urlpatterns = [path("evaluations/<int:pk>/answer/", views.answer, name="answer_ask")]
