from importlib import import_module

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "bibweb"

    def ready(self) -> None:
        # Not in bibweb/__init__.py, as is usual: `bibweb parse` must start without Celery.
        import_module("bibweb.celery")
