from django.urls import path

from annotation.api import views

urlpatterns = [
    path("", views.Root.as_view()),
    path("documents/", views.Documents.as_view()),
    path("documents/<int:pk>/", views.OneDocument.as_view()),
    path("documents/<int:pk>/retry/", views.Retry.as_view()),
    path("documents/<int:pk>/references/", views.References.as_view()),
    path("references/<uuid:key>/", views.OneReference.as_view()),
]
