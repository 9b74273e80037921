from catalog import views
from catalog.availability import views as availability
from catalog.compare import views as compare
from catalog.export import views as export
from catalog.libraries import views as libraries
from catalog.prices import views as prices
from catalog.published import views as published
from catalog.rates import views as rates
from catalog.screening import views as screening
from catalog.taxes import views as taxes

app_name = "catalog"
urlpatterns = [
    *views.routes.patterns,
    *availability.routes.patterns,
    *compare.routes.patterns,
    *export.routes.patterns,
    *libraries.routes.patterns,
    *prices.routes.patterns,
    *published.routes.patterns,
    *rates.routes.patterns,
    *screening.routes.patterns,
    *taxes.routes.patterns,
]
