from django.apps import AppConfig


class Revisions(AppConfig):
    name = "moothall.web.revisions"

    def ready(self) -> None:
        # Importing them declares the vote on a rewind, and puts an adopted position in place at the start.
        from moothall.web.revisions import adopting, steps  # noqa: F401
