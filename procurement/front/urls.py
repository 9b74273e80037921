from django.urls import URLPattern, include, path

from procurement.diligence.comparability import views as comparability
from procurement.diligence.proof import views as proof
from procurement.diligence.security import views as security
from procurement.diligence.software import views as software
from procurement.front.asks import views as asks
from procurement.front.handover import views as handover
from procurement.front.pages import benchmarks, evaluations, evidence, members, offers, overview, parts, rfps
from procurement.front.pages.history import history
from procurement.front.search import views as search
from procurement.intake.imports import views as imports
from procurement.intake.presets import views as presets
from procurement.intake.prices import views as prices
from procurement.intake.quotes import views as quotes
from procurement.intake.rates import views as rates
from procurement.intake.senders import views as senders
from procurement.legal.export import views as export
from procurement.legal.screening import views as screening
from procurement.models import Part, Site, Workload
from procurement.tender.audit import views as audit
from procurement.tender.scoring import desk_views
from procurement.tender.scoring import views as scoring
from procurement.tender.signoff import views as signoff
from procurement.tender.stages import views as stages
from procurement.tender.vendors import portal
from procurement.tender.vendors import views as vendors

app_name = "procurement"


def _part_routes(model: type[Part]) -> list[URLPattern]:
    section, noun, which = model.section, model.noun, {"model": model}
    return [
        path(f"{section}/", parts.index, which, name=section),
        path(f"{section}/new/", parts.add, which, name=f"{noun}_new"),
        path(f"{section}/<int:item>/edit/", parts.edit, which, name=f"{noun}_edit"),
        path(f"{section}/<int:item>/copy/", parts.add, which, name=f"{noun}_copy"),
        path(f"{section}/<int:item>/remove/", parts.remove, which, name=f"{noun}_remove"),
    ]


_offer = [
    path("", offers.detail, name="offer"),
    path("edit/", offers.edit, name="offer_edit"),
    path("copy/", offers.add, name="offer_copy"),
    path("history/", history, name="offer_history"),
    path("withdraw/", offers.withdraw, {"withdrawn": True}, name="offer_withdraw"),
    path("restore/", offers.withdraw, {"withdrawn": False}, name="offer_restore"),
    path("evidence/<int:workload>/", evidence.edit, name="evidence"),
    path("evidence/<int:workload>/detach/", evidence.detach, name="evidence_detach"),
]
_rfp = [
    path("", overview.overview, name="rfp"),
    path("edit/", rfps.edit, name="rfp_edit"),
    path("export/", rfps.export, name="rfp_export"),
    *_part_routes(Site),
    *_part_routes(Workload),
    path("offers/", offers.index, name="offers"),
    path("offers/new/", offers.add, name="offer_new"),
    path("benchmarks/", benchmarks.index, name="benchmarks"),
    path("benchmarks/<int:item>/", benchmarks.detail, name="benchmark"),
    path("benchmarks/<int:item>/file/", benchmarks.download, name="benchmark_file"),
    path("benchmarks/<int:item>/remove/", benchmarks.remove, name="benchmark_remove"),
    path("evaluations/", evaluations.index, name="evaluations"),
    path("evaluate/", evaluations.start, name="evaluate"),
    path("members/", members.index, name="members"),
    path("members/<int:item>/remove/", members.remove, name="member_remove"),
]
urlpatterns = [
    path("", rfps.index, name="rfps"),
    path("rfps/new/", rfps.create, name="rfp_new"),
    path("rfps/import/", rfps.import_file, name="rfp_import"),
    path("rfps/<int:pk>/", include(_rfp)),
    path("rfps/<int:pk>/offers/<int:item>/", include(_offer)),
    path("evaluations/<int:pk>/progress/", evaluations.progress, name="evaluation"),
    path("evaluations/<int:pk>/retry/", evaluations.retry, name="evaluation_retry"),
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
    *desk_views.urlpatterns,
    *screening.urlpatterns,
    *search.urlpatterns,
    *security.urlpatterns,
    *senders.urlpatterns,
    *signoff.urlpatterns,
    *software.urlpatterns,
    *stages.urlpatterns,
    *vendors.urlpatterns,
    *portal.urlpatterns,
]
