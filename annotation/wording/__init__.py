"""Plain, translated words for the pipeline's codes and values."""
