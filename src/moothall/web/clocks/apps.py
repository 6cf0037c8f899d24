from django.apps import AppConfig


class Clocks(AppConfig):
    name = "moothall.web.clocks"

    def ready(self) -> None:
        # Importing them declares their motions, and connects the clocks to every move.
        from moothall.web.clocks import following, handover, running  # noqa: F401
