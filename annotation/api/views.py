from typing import Any
from uuid import UUID

from rest_framework.generics import GenericAPIView, get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.api.serializers import (
    DocumentSerializer,
    OutcomeSerializer,
    ReferenceSerializer,
    UploadSerializer,
)
from annotation.models import Batch, Document
from annotation.selectors.current import current_range, tagged
from annotation.selectors.documents import documents, summaries
from annotation.selectors.threshold import current_threshold
from annotation.services import ingest
from annotation.services.documents import retry
from annotation.views.access import user_of


class Root(APIView):
    def get(self, request: Request) -> Response:
        return Response({"documents": request.build_absolute_uri("documents/")})


class Documents(GenericAPIView[Any]):
    def get(self, request: Request) -> Response:
        rows = summaries(self.paginate_queryset(documents()) or [], current_threshold())
        return self.get_paginated_response(DocumentSerializer(rows, many=True).data)

    def post(self, request: Request) -> Response:
        upload = UploadSerializer(data=request.data)
        upload.is_valid(raise_exception=True)
        data, batch = upload.validated_data, Batch.objects.create(user=user_of(request))
        outcomes = [each for file in data.get("file", []) for each in ingest.add_file(batch, file.name, file)]
        if "text" in data:
            outcomes.append(ingest.add_text(batch, data.get("name", ""), data["text"]))
        kinds = {outcome.kind for outcome in outcomes}
        status = 201 if "added" in kinds else 200 if "duplicate" in kinds else 400
        return Response({"batch": batch.pk, "results": OutcomeSerializer(outcomes, many=True).data}, status)


def _document(pk: int) -> Response:
    [summary] = summaries([get_object_or_404(documents(), pk=pk)], current_threshold())
    return Response(DocumentSerializer(summary).data)


class OneDocument(APIView):
    def get(self, request: Request, pk: int) -> Response:
        return _document(pk)


class Retry(APIView):
    def post(self, request: Request, pk: int) -> Response:
        if not retry(get_object_or_404(Document, pk=pk)):
            return Response({"detail": "Only a document that failed or has a warning is read again."}, 409)
        return _document(pk)


class References(GenericAPIView[Any]):
    def get(self, request: Request, pk: int) -> Response:
        document = get_object_or_404(Document, pk=pk)
        if document.state != Document.State.DONE:
            return Response({"detail": f"The document's status is {document.status}, not done."}, 409)
        positions = tagged().filter(document=document).values_list("position", flat=True)
        page: Any = self.paginate_queryset(positions)
        rows = current_range(pk, page[0], page[-1], current_threshold()) if page else []
        return self.get_paginated_response(ReferenceSerializer(rows, many=True).data)


class OneReference(APIView):
    def get(self, request: Request, key: UUID) -> Response:
        found = get_object_or_404(tagged(), key=key)
        [current] = current_range(found.document_id, found.position, found.position, current_threshold())
        return Response(ReferenceSerializer(current).data)
