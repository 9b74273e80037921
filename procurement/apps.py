from django.apps import AppConfig

from core import subjects


class ProcurementConfig(AppConfig):
    name = "procurement"

    def ready(self) -> None:
        subjects.modules(self.name, "models")

        from core import notifications
        from core.jobs import daily
        from procurement import access
        from procurement.screening import service as screening

        notifications.restrict(access.scopes_of)
        daily.register("procurement.export.reopening.review_all")
        daily.register("catalog.screening.download.download")
        screening.watch()
