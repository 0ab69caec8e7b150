from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.i18n import set_language

from bibweb.health import healthz
from bibweb.source import source

urlpatterns = [
    path("healthz", healthz),
    path("language/", login_not_required(set_language), name="language"),
    path("source/", source, name="source"),
    path("api/v1/", include("annotation.api.urls")),
    path("", include("annotation.urls")),
]
