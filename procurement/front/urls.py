"""Importing a module declares its pages."""

import procurement.diligence.comparability.views
import procurement.diligence.proof.views
import procurement.diligence.security.views
import procurement.diligence.software.views
import procurement.front.asks.views
import procurement.front.handover.views
import procurement.front.pages.benchmarks
import procurement.front.pages.evaluations
import procurement.front.pages.evidence
import procurement.front.pages.members
import procurement.front.pages.offers
import procurement.front.pages.overview
import procurement.front.pages.parts
import procurement.front.pages.rfps
import procurement.front.search.views
import procurement.front.sheet.views
import procurement.intake.imports.views
import procurement.intake.presets.views
import procurement.intake.prices.views
import procurement.intake.quotes.views
import procurement.intake.rates.views
import procurement.intake.senders.views
import procurement.legal.export.views
import procurement.legal.screening.views
import procurement.tender.audit.views
import procurement.tender.scoring.desk_views
import procurement.tender.scoring.views
import procurement.tender.signoff.views
import procurement.tender.stages.views
import procurement.tender.vendors.views  # noqa: F401
from procurement.tender.vendors import portal
from procurement.web import visits

app_name = "procurement"
urlpatterns = [*visits.urlpatterns, *portal.urlpatterns]
