from django.urls import include, path

from procurement.tender.vendors import portal, views

_buyer = [
    path("bids/", views.page, name="bids"),
    path("bids/<int:item>/file/", views.download, name="bid_file"),
    path("bids/<int:item>/read/", views.read, name="bid_read"),
    path("bids/<int:item>/set-aside/", views.set_aside, name="bid_set_aside"),
    path("vendors/", views.invite, name="vendor_invite"),
    path("vendors/<int:item>/renew/", views.renew, name="vendor_renew"),
    path("vendors/<int:item>/revoke/", views.revoke, name="vendor_revoke"),
    path("vendor-questions/<int:item>/", views.answer, name="vendor_answer"),
    path("offers/<int:item>/reconfirm/", views.reconfirm, name="offer_reconfirm"),
]
_vendor = [
    path("", portal.page, name="vendor"),
    path("pack/<int:item>/", portal.pack, name="vendor_pack"),
    path("receipts/<int:item>/", portal.receipt, name="vendor_receipt"),
]
urlpatterns = [path("rfps/<int:pk>/", include(_buyer)), path("bid/<str:token>/", include(_vendor))]
