from django.urls import path

from procurement.intake.quotes import views

_DOCUMENTS = "rfps/<int:pk>/offers/<int:item>/documents/"
urlpatterns = [
    path("rfps/<int:pk>/quotes/", views.index, name="quotes"),
    path("rfps/<int:pk>/quotes/response-workbook/", views.response_workbook, name="response_workbook"),
    path(_DOCUMENTS, views.offer_documents, name="offer_documents"),
    path(f"{_DOCUMENTS}<int:document>/", views.download, name="offer_document"),
    path(f"{_DOCUMENTS}<int:document>/remove/", views.remove, name="offer_document_remove"),
]
