"""Finds and parses references. A plain library: see `models_ml.pipeline`."""
