"""The API for RFPs. docs/api.md describes it."""

from django.urls import include, path

from core import subjects
from procurement.api import benchmarks, evaluations, members, records, rfps

app_name = "procurement_api"

_rfp = [
    path("", rfps.RfpDetail.as_view(), name="rfp"),
    path("case-file/", rfps.RfpExport.as_view(), name="rfp_export"),
    path("sites/", records.SiteList.as_view(), name="sites"),
    path("sites/<str:key>/", records.SiteDetail.as_view(), name="site"),
    path("workloads/", records.WorkloadList.as_view(), name="workloads"),
    path("workloads/<str:key>/", records.WorkloadDetail.as_view(), name="workload"),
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
    *subjects.routes("procurement", "api"),
]
