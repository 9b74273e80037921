from reports import views
from reports.award import views as award
from reports.budget import views as budget
from reports.negotiation import views as negotiation
from reports.side_by_side import views as side_by_side

app_name = "reports"
urlpatterns = [
    *views.routes.patterns,
    *award.routes.patterns,
    *budget.routes.patterns,
    *negotiation.routes.patterns,
    *side_by_side.routes.patterns,
]
