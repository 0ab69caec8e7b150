"""The AGPL's offer of source to the people who use a server."""

import io
import zipfile
from pathlib import Path

from django.conf import settings
from django.http import FileResponse, HttpRequest, HttpResponseBase, HttpResponseRedirect

SOURCE_SUFFIXES = {".py", ".html", ".css", ".js", ".svg", ".po"}


def source(request: HttpRequest) -> HttpResponseBase:
    """Send people to `BIBWEB_SOURCE_URL`, or else give them the code that is running."""
    if settings.SOURCE_URL:
        return HttpResponseRedirect(settings.SOURCE_URL)
    root = Path(__file__).resolve().parent.parent
    folders = [root / "bibweb", root / "annotation", root / "models_ml"]
    folders += [settings.ASSETS / "templates", settings.ASSETS / "static"]
    paths = {path for folder in folders for path in folder.rglob("*") if path.suffix in SOURCE_SUFFIXES}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(paths):
            archive.write(path, path.relative_to(root))
    packed.seek(0)
    return FileResponse(packed, as_attachment=True, filename="bibweb-source.zip")
