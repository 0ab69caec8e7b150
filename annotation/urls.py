from django.contrib.auth.views import LogoutView
from django.urls import path

from annotation.views import account, document, export, library, queue, review, threshold, users

urlpatterns = [
    path("", library.library, name="library"),
    path("documents/list/", library.document_list, name="document-list"),
    path("documents/upload/", library.upload, name="upload"),
    path("documents/paste/", library.paste, name="paste"),
    path("samples/add/", library.add_samples, name="add-samples"),
    path("samples/remove/", library.remove_samples, name="remove-samples"),
    path("documents/<int:pk>/", document.document, name="document"),
    path("documents/<int:pk>/status/", document.status, name="document-status"),
    path("documents/<int:pk>/original/", document.original, name="original"),
    path("documents/<int:pk>/clear/", document.clear_warnings, name="clear-warnings"),
    path("documents/<int:pk>/retry/", document.retry, name="retry"),
    path("documents/<int:pk>/remove/", document.remove, name="remove-document"),
    path("review/", queue.references, name="queue"),
    path("review/start/", queue.start, name="start-review"),
    path("review/documents/", queue.documents_to_check, name="documents-to-check"),
    path("references/<int:pk>/", review.reference, name="reference"),
    path("references/<int:pk>/preview/", review.preview, name="preview"),
    path("export/", export.index, name="export"),
    path("export/download/", export.download, name="download"),
    path("threshold/", threshold.threshold, name="threshold"),
    path("threshold/effect/", threshold.effect, name="threshold-effect"),
    path("users/", users.users, name="users"),
    path("users/<int:pk>/", users.user, name="user"),
    path("account/", account.account, name="account"),
    path("account/tokens/<int:pk>/revoke/", account.revoke_token, name="revoke-token"),
    path("sign-in/", account.SignIn.as_view(), name="sign-in"),
    path("sign-out/", LogoutView.as_view(), name="sign-out"),
    path("setup/<str:token>/", account.setup, name="setup"),
]
