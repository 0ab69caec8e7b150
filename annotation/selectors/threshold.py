from annotation.models import Threshold
from models_ml.records import DEFAULT_THRESHOLD


def current_threshold() -> float:
    latest = Threshold.objects.order_by("pk").last()
    return latest.value if latest else DEFAULT_THRESHOLD
