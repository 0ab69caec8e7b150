"""The API's JSON, as docs/api.md promises it. A record that may not go out yet is null."""

from typing import Any

from rest_framework import serializers

from annotation.models import Document
from annotation.selectors.current import Current
from annotation.selectors.documents import Summary
from annotation.services.ingest import Outcome
from annotation.wording import documents


class DocumentSerializer(serializers.BaseSerializer[Any]):
    def to_representation(self, instance: Summary) -> dict[str, Any]:
        document = instance.document
        failed = document.state == Document.State.FAILED
        cleared = document.state == Document.State.DONE and not instance.needs_check
        return {
            "id": document.pk,
            "name": document.name,
            "kind": document.kind,
            "sha256": document.sha256,
            "batch": document.batch_id,
            "sample": document.is_sample,
            "created_at": document.created_at,
            "status": document.status,
            "error": {"kind": document.error_kind, "message": documents.failure(document)}
            if failed
            else None,
            "warnings": [
                {"kind": kind, "detail": detail, "message": message}
                for (kind, detail), message in zip(
                    document.warnings, documents.warnings(document), strict=True
                )
            ],
            "needs_check": instance.needs_check,
            "paper": instance.paper if cleared else None,
            "references": instance.references,
            "flagged": instance.flagged,
        }


class ReferenceSerializer(serializers.BaseSerializer[Any]):
    def to_representation(self, instance: Current) -> dict[str, Any]:
        reference = instance.reference
        return {
            "id": reference.key,
            "document": reference.document_id,
            "position": reference.position,
            "text": reference.text,
            "boxes": reference.boxes,
            "spans": instance.spans,
            "confidence": reference.confidence,
            "flagged": instance.flagged,
            "reviewed": reference.correction is not None,
            "origin": reference.correction and reference.correction.origin,
            "csl": None if instance.held else instance.csl,
        }


class OutcomeSerializer(serializers.BaseSerializer[Any]):
    def to_representation(self, instance: Outcome) -> dict[str, Any]:
        return {
            "name": instance.name,
            "outcome": instance.kind,
            "document": instance.document.pk if instance.document else None,
            "message": instance.refusal,
        }


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.ListField(child=serializers.FileField(allow_empty_file=True), required=False)
    text = serializers.CharField(required=False)
    name = serializers.CharField(required=False, allow_blank=True)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs.get("file") and not attrs.get("text"):
            raise serializers.ValidationError("Send one or more `file` parts, or `text`.")
        return attrs
