from django.apps import AppConfig
from django.db.models.signals import post_migrate

from core import subjects


class CatalogConfig(AppConfig):
    name = "catalog"

    def ready(self) -> None:
        from catalog.seeding import seed

        subjects.modules(self.name, "models")
        post_migrate.connect(seed, sender=self)
        for module in subjects.modules(self.name, "seeding"):
            post_migrate.connect(module.seed, sender=self)
