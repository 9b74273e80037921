"""The API for RFPs. docs/api.md describes it."""

from django.urls import include, path

from procurement.diligence.comparability import api as comparability
from procurement.diligence.proof import api as proof
from procurement.diligence.security import api as security
from procurement.diligence.software import api as software
from procurement.front.api import benchmarks, evaluations, members, records, rfps
from procurement.front.asks import api as asks
from procurement.front.handover import api as handover
from procurement.front.search import api as search
from procurement.intake.imports import api as imports
from procurement.intake.presets import api as presets
from procurement.intake.prices import api as prices
from procurement.intake.quotes import api as quotes
from procurement.intake.rates import api as rates
from procurement.legal.export import api as export
from procurement.legal.screening import api as screening
from procurement.tender.audit import api as audit
from procurement.tender.scoring import api as scoring
from procurement.tender.signoff import api as signoff
from procurement.tender.stages import api as stages
from procurement.tender.vendors import api as vendors

app_name = "procurement_api"

_rfp = [
    path("", rfps.RfpDetail.as_view(), name="rfp"),
    path("case-file/", rfps.RfpExport.as_view(), name="rfp_export"),
    *records.SITES,
    *records.WORKLOADS,
    path("offers/", records.OfferList.as_view(), name="offers"),
    path("offers/<str:key>/", records.OfferDetail.as_view(), name="offer"),
    path("offers/<str:key>/restore/", records.OfferRestore.as_view(), name="offer_restore"),
    path("offers/<str:key>/revisions/", records.OfferRevisions.as_view(), name="offer_revisions"),
    path("benchmarks/", benchmarks.BenchmarkList.as_view(), name="benchmarks"),
    path("benchmarks/<int:item>/", benchmarks.BenchmarkDetail.as_view(), name="benchmark"),
    path("benchmarks/<int:item>/file/", benchmarks.BenchmarkFile.as_view(), name="benchmark_file"),
    path("evaluations/", evaluations.EvaluationList.as_view(), name="evaluations"),
    path("members/", members.MemberList.as_view(), name="members"),
    path("members/<str:username>/", members.MemberDetail.as_view(), name="member"),
]
urlpatterns = [
    path("rfps/", rfps.RfpList.as_view(), name="rfps"),
    path("rfps/import/", rfps.RfpImport.as_view(), name="rfp_import"),
    path("rfps/<int:pk>/", include(_rfp)),
    path("evaluations/<int:pk>/", evaluations.EvaluationDetail.as_view(), name="evaluation"),
    path("evaluations/<int:pk>/cancel/", evaluations.EvaluationCancel.as_view(), name="evaluation_cancel"),
    path("evaluations/<int:pk>/retry/", evaluations.EvaluationRetry.as_view(), name="evaluation_retry"),
    *asks.urlpatterns,
    *audit.urlpatterns,
    *comparability.urlpatterns,
    *export.urlpatterns,
    *handover.urlpatterns,
    *imports.urlpatterns,
    *presets.urlpatterns,
    *prices.urlpatterns,
    *proof.urlpatterns,
    *quotes.urlpatterns,
    *rates.urlpatterns,
    *scoring.urlpatterns,
    *screening.urlpatterns,
    *search.urlpatterns,
    *security.urlpatterns,
    *signoff.urlpatterns,
    *software.urlpatterns,
    *stages.urlpatterns,
    *vendors.urlpatterns,
]
