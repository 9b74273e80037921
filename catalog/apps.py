from django.apps import AppConfig


class CatalogConfig(AppConfig):
    name = "catalog"

    def ready(self) -> None:
        """Django looks for tables only in `catalog.models`, which stands below the subjects."""
        import catalog.availability.models
        import catalog.export.models
        import catalog.libraries.models
        import catalog.prices.models
        import catalog.rates.models
        import catalog.screening.models
        import catalog.taxes.models  # noqa: F401
