"""The export formats. Each streams CSL-JSON items out as text."""

from models_ml.formats import bibtex, csl_json, marcxml
from models_ml.formats.format import Format

__all__ = ["FORMATS", "Format"]

FORMATS: dict[str, Format] = {
    "csl-json": Format("CSL-JSON", "json", "application/vnd.citationstyles.csl+json", csl_json.write),
    "bibtex": Format("BibTeX", "bib", "application/x-bibtex", bibtex.write),
    "marcxml": Format("MARCXML", "xml", "application/marcxml+xml", marcxml.write),
}
