from django.apps import AppConfig


class QuotientConfig(AppConfig):
    name = "quotient"

    def ready(self) -> None:
        from quotient import wiring  # Models can be imported only from now on.

        wiring.install()
