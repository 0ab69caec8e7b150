#!/usr/bin/env python
"""The same as the `bibweb` command."""

import os
import sys
from pathlib import Path

from bibweb.main import main

if __name__ == "__main__":
    # `serve` starts other Pythons, which must find this checkout even if it is not installed.
    paths = [str(Path(__file__).resolve().parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    sys.exit(main())
