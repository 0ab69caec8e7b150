from annotation.models.documents import Batch, Document
from annotation.models.papers import Clearance, PaperCorrection, PaperPrediction
from annotation.models.references import Correction, ModelVersion, Prediction, Reference
from annotation.models.thresholds import Threshold
from annotation.models.users import Token, User

__all__ = [
    "Batch",
    "Clearance",
    "Correction",
    "Document",
    "ModelVersion",
    "PaperCorrection",
    "PaperPrediction",
    "Prediction",
    "Reference",
    "Threshold",
    "Token",
    "User",
]
