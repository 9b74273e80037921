from django.apps import AppConfig

from core import subjects


class ProcurementConfig(AppConfig):
    name = "procurement"

    def ready(self) -> None:
        subjects.modules(self.name, "models")

        from core import scopes
        from core.jobs import daily
        from procurement import access
        from procurement.screening import service as screening

        scopes.restrict(access.scopes_of)
        daily.register("procurement.export.reopening.review_all")
        daily.register("catalog.screening.download.download")
        screening.watch()
